/*
 * The deadlines of an upload and of a download. Bytes buy time, so a steady client is never cut
 * off, and one that stalls or trickles cannot hold its memory for ever.
 */
#pragma once

#include "server/base/config.h"

#define NO_DEADLINE UINT64_MAX

/* The deadline after these bytes of a body have arrived. */
uint64_t pace_upload(const Config *config, uint64_t deadline, uint64_t bytes, uint64_t now);

/* The deadline after the client's system has taken these bytes of a reply. */
uint64_t pace_download(const Config *config, uint64_t deadline, uint64_t bytes, uint64_t now);

/* How long a whole reply may take, however steadily it is read. */
uint64_t pace_longest_download(const Config *config, uint64_t bytes);
