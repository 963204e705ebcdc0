/* The rule tables of --rules. They are read once, before any request, and never freed. */
#pragma once

#include "core/format/rule/rule_book.h"
#include "server/base/config.h"

/* Reads each *.rule file in the folder, if one is set. A failure names the file and its line. */
bool rule_folder_load(const Config *config, Error *error);

const RuleLibrary *rule_folder_library(void);
/* Changes with any of the files. */
uint64_t rule_folder_digest(void);
