/*
 * A decision tree so small that the rows for each input fit 256 bytes. A vector unit looks up a
 * byte among 16 for all its lanes at once, so it can walk such a tree for many cells together.
 */
#pragma once

#include "core/life/rule/rule_tree.h"

enum { BYTE_TREE_PART = 16 };

typedef struct {
    int8_t dx, dy; /* Where the input lies. */
    unsigned parts;
    uint8_t next[256]; /* As in a RuleTree, but each input's rows are counted from 0. */
} ByteTreeLevel;

typedef struct {
    unsigned count; /* 0 if the tree is too large. */
    unsigned parts; /* Of all levels. */
    ByteTreeLevel levels[INPUTS];
} ByteTree;

void byte_tree_init(ByteTree *bytes, const RuleTree *tree);
