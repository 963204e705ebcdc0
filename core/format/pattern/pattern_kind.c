/*
 * Most formats announce themselves with a line that nothing else has, and whatever stands above
 * that line is a title. Plaintext and headerless RLE do not, so there the first line that is no
 * comment must look the part. Identifying is lenient, so that a broken file still reaches the
 * reader that can say what is wrong with it; reading is strict.
 */
#include "core/format/pattern/pattern_kind.h"

#include "core/base/cause.h"
#include "core/format/foreign_file.h"
#include "core/format/pattern/apgcode_read.h"
#include "core/format/pattern/pattern_lines.h"

#include <string.h>

enum {
    /* Nothing here polls, so it looks no further than this. */
    OPENING_MAX = 1 << 20,
    OPENING_LINES_MAX = 10000,
    SAMPLE_MAX = 256, /* A line is judged by this many bytes. */
    TITLE_LINES_MAX = 64,
    WORD_LENGTH_MAX = 8, /* A longer line of only b and o is RLE, and not a word. */
};

#define SCRIPT "a Golly script. Run it in Golly, and save the result as RLE"

static const struct {
    const char *prefix, *description;
    Cause cause;
} golly_files[] = {
    {"@RULE", "a rule table, not a pattern", CAUSE_TABLE_AS_PATTERN},
    {"[M1]", "macrocell of version 1. Open it in Golly, and save it again", CAUSE_FOREIGN_FILE},
    {"local g ", SCRIPT, CAUSE_FOREIGN_FILE},
    {"import golly", SCRIPT, CAUSE_FOREIGN_FILE},
    {"import glife", SCRIPT, CAUSE_FOREIGN_FILE},
    {"from golly", SCRIPT, CAUSE_FOREIGN_FILE},
    {"from glife", SCRIPT, CAUSE_FOREIGN_FILE},
};

static Text sample_of(Text line)
{
    return (Text){line.bytes, MIN(line.length, SAMPLE_MAX)};
}

static bool holds_any(Text text, const char *set)
{
    for (size_t i = 0; i < text.length; i++)
        if (is_one_of(text.bytes[i], set))
            return true;
    return false;
}

static Text leading(Text text, const char *set)
{
    size_t length = 0;
    while (length < text.length && is_one_of(text.bytes[length], set))
        length++;
    return (Text){text.bytes, length};
}

bool is_rle_header(Text line)
{
    Text rest = sample_of(line);
    Text key = line_take_word(&rest);
    if (!line_take_mark(&rest, "="))
        return false;
    if (text_equals_any_case(key, "rule"))
        return true;
    /* A second key distinguishes a header from `x = [[0, 1], [1, 0]]` and `x = 0 1 0`. */
    return (text_equals_any_case(key, "x") || text_equals_any_case(key, "y")) &&
           leading(rest, "[{(").length == 0 && holds_any(rest, "=") &&
           !holds_any(line_take_word(&rest), "[{(");
}

bool is_rle_runs(Text line)
{
    line = sample_of(line);
    Text row = leading(line, "0123456789bo.xyzABCDEF ");
    if (row.length < line.length && line.bytes[row.length] == '$')
        return !holds_any(line, ",;");
    row = leading(line, "0123456789bo");
    bool closed = row.length < line.length && line.bytes[row.length] == '!';
    bool wrapped = row.length == line.length && !text_starts_with(row, "0") &&
                   (holds_any(row, "123456789") || row.length > WORD_LENGTH_MAX);
    return holds_any(row, "bo") && (closed || wrapped);
}

static bool holds_only(Text line, const char *set)
{
    line = sample_of(line);
    return leading(line, set).length == line.length;
}

static bool is_runs_of_states(Text line)
{
    line = sample_of(line);
    return holds_only(line, "0123456789.$!ABCDEFGHIJKLMNOPQRSTUVWXpqrstuvwxy") &&
           holds_any(line, "$!");
}

static bool is_picture_row(Text line)
{
    line = sample_of(line);
    if (holds_only(line, ".Oo*"))
        return true;
    return holds_any(line, ".O*") && !holds_any(line, "0123456789,;=\"'") && !line_is_prose(line);
}

static bool is_grid_row(Text line)
{
    line = sample_of(line);
    return holds_any(line, "01") && holds_only(line, "012.,; \t[]{}()\"'eE+-");
}

/* !Name, or a tag such as #C. */
static bool is_pattern_comment(Text line)
{
    return line.bytes[0] == '!' ||
           (line.length > 2 && is_one_of(line.bytes[1], "CcDNOPRr") && line.bytes[2] == ' ') ||
           text_starts_with(line, "#CXRLE");
}

/* What the lines so far have shown. */
typedef struct {
    Identity by_signature; /* #Life, which some RLE files carry too. */
    bool has_blocks;       /* #P or #R, which make a picture Life 1.05. */
    Text first_comment, first_title;
    size_t title_lines;
    Text first_full_row; /* ### or XXX, which is a ruling or a title if anything else follows. */
    Text lone_rule;      /* `rule = B2/S`, which is a title unless RLE follows. */
} Clues;

static Identity pattern(PatternFormat format, Text line)
{
    return (Identity){.kind = KIND_PATTERN, .format = format, .line = line};
}

static void note_comment(Clues *clues, Text line)
{
    Text rest = line;
    if (line_take_signature(&rest) && clues->by_signature.kind != KIND_PATTERN)
        clues->by_signature =
            pattern(text_starts_with(rest, "1.06") ? FORMAT_LIFE_106 : FORMAT_LIFE_105, line);
    rest = line;
    clues->has_blocks |=
        line_take_tag(&rest, "#P") || line_take_tag(&rest, "#R") || line_take_rule_tag(&rest);
    if (!clues->first_comment.length)
        clues->first_comment = line;
}

static void note_title(Clues *clues, Text line)
{
    if (clues->title_lines++ == 0)
        clues->first_title = line;
    clues->first_full_row = (Text){0};
}

static bool is_lone_rule(Text line)
{
    line = sample_of(line);
    return text_equals_any_case(line_take_word(&line), "rule") && line_take_mark(&line, "=") &&
           !holds_any(line, "=$!");
}

static Identity unknown(const Clues *clues, Text line)
{
    return (Identity){.kind = KIND_UNKNOWN, .line = clues->title_lines ? clues->first_title : line};
}

/* Returns whether this line decides what the text is. If not, it may add to the clues. */
static bool weigh_line(Clues *clues, Text line, Identity *identity)
{
    for (size_t i = 0; i < COUNT_OF(golly_files); i++) {
        if (line.bytes[0] == golly_files[i].prefix[0] &&
            text_starts_with(line, golly_files[i].prefix)) {
            *identity = (Identity){.kind = KIND_FOREIGN,
                                   .description = golly_files[i].description,
                                   .cause = golly_files[i].cause,
                                   .line = line};
            return true;
        }
    }
    if (text_starts_with(line, "#MCell")) {
        *identity = pattern(FORMAT_MCELL, line);
        return true;
    }
    bool is_full_row =
        holds_only(line, "Xx") || (line.bytes[0] == '#' && holds_only(line, "#.") &&
                                   (line.length > 1 || !clues->first_comment.length));
    if (is_full_row && !clues->first_full_row.length)
        clues->first_full_row = line;
    if (line.bytes[0] == '#' || line.bytes[0] == '!') {
        note_comment(clues, line);
        return false;
    }
    if (is_lone_rule(line) && !clues->lone_rule.length) {
        clues->lone_rule = line;
        return false;
    }
    if (clues->lone_rule.length && !holds_only(line, ".O*#X") && !is_grid_row(line))
        *identity = pattern(FORMAT_RLE, clues->lone_rule);
    else if (text_starts_with(line, "[M2]"))
        *identity = pattern(FORMAT_MACROCELL, line);
    else if (clues->by_signature.kind == KIND_PATTERN && !is_rle_header(line))
        *identity = clues->by_signature;
    else if (is_picture_row(line))
        *identity = pattern(clues->has_blocks ? FORMAT_LIFE_105 : FORMAT_PLAINTEXT, line);
    else if (is_rle_header(line) || is_rle_runs(line))
        *identity = pattern(FORMAT_RLE, line);
    else if (is_grid_row(line) || text_equals(line, "type octile") ||
             clues->title_lines == TITLE_LINES_MAX)
        *identity = unknown(clues, line);
    else if (!is_full_row)
        note_title(clues, line);
    return identity->line.length > 0;
}

Identity pattern_identify(Text text)
{
    if (foreign_file_detect(text))
        return (Identity){KIND_FOREIGN, .description = "no pattern file", .line = text};
    Text rest = {text.bytes, MIN(text.length, OPENING_MAX)};
    bool opens_as_apgcode = apgcode_detect(rest);
    Clues clues = {.by_signature.kind = KIND_UNKNOWN};
    Identity identity = {.kind = KIND_UNKNOWN};
    Line line;
    for (int lines = 0; lines < OPENING_LINES_MAX && line_take(&rest, &line); lines++)
        if (line.text.length && weigh_line(&clues, line.text, &identity))
            return identity;
    if (clues.by_signature.kind == KIND_PATTERN)
        return clues.by_signature;
    if (clues.first_full_row.length)
        return pattern(FORMAT_PLAINTEXT, clues.first_full_row);
    if (clues.lone_rule.length)
        return pattern(FORMAT_RLE, clues.lone_rule);
    /* An apgcode counts only now, because above a pattern or a grid it would be a title. */
    if (opens_as_apgcode)
        return pattern(FORMAT_APGCODE, text);
    if (clues.title_lines && is_runs_of_states(clues.first_title))
        return (Identity){KIND_PATTERN, FORMAT_RLE, .line = clues.first_title,
                          .needs_states = true};
    if (clues.title_lines || !clues.first_comment.length ||
        !is_pattern_comment(clues.first_comment))
        return unknown(&clues, (Text){text.bytes, 0});
    /* The comments go on past the part that was searched, so guess the format from their mark. */
    if (rest.bytes < text_end(text))
        return pattern(clues.first_comment.bytes[0] == '!' ? FORMAT_PLAINTEXT : FORMAT_RLE,
                       clues.first_comment);
    return (Identity){.kind = KIND_COMMENTS, .line = clues.first_comment};
}
