/* A pattern file's name, author and remarks, carried from its reading to its writing. */
#pragma once

#include "core/format/pattern/pattern_file.h"

/*
 * Appends the comments of a file that has been read, each as a line of UTF-8 that opens with N
 * (name), O (author) or C (remark). Bytes that are no UTF-8 are taken as Latin-1.
 */
MUST_CHECK Status pattern_comments_read(Job *job, Text file, PatternFormat format,
                                        Buffer *comments);

MUST_CHECK Status pattern_comments_add_name(Job *job, Text name, Buffer *comments);

/* Appends those lines as the format spells them. */
MUST_CHECK Status pattern_comments_write(Job *job, Text comments, PatternFormat format,
                                         Buffer *out);
