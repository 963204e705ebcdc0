/*
 * Any word can be added by itself, and the rest of this file is ways to add many at once: a run of
 * cells that are spelled alike, plain numbers, or the characters of a row. Each of those stops at
 * whatever it does not expect and leaves that to the general way, so none has errors of its own.
 */
#include "core/format/grid/grid_rows.h"

#include "core/base/word.h"
#include "core/format/grid/grid_numbers.h"

#include <stdio.h>

enum { NOT_A_CELL = -1 };

bool opens_with_wide_digit(Text word)
{
    return word.length >= 3 && text_take_prefix(&word, "\xEF\xBC") &&
           (uint8_t)*word.bytes >= 0x90 && (uint8_t)*word.bytes <= 0x99;
}

static int cell_up_to(Wide value, const GridRows *rows)
{
    return value >= 0 && value <= grid_rows_highest_cell(rows) ? (int)value : NOT_A_CELL;
}

/* Without a legend. */
static int cell_value(Text word, const GridRows *rows)
{
    if (word.length == 1)
        return is_digit(word.bytes[0]) ? cell_up_to(word.bytes[0] - '0', rows) : NOT_A_CELL;
    if (word.length == 3 && opens_with_wide_digit(word))
        return cell_up_to(word.bytes[2] & 0xF, rows);
    /* 01 is more likely two cells that lost their separator than one. */
    if (word.length && word.bytes[0] == '0' && is_digit(word.bytes[1]) && !rows->states)
        return NOT_A_CELL;
    Wide value = 0;
    bool truth = false;
    if (word_as_number(word, &value) == NUMBER_WHOLE)
        return cell_up_to(value, rows);
    return word_as_boolean(word, &truth) ? truth : NOT_A_CELL;
}

bool word_is_cell(Text word, const GridRows *rows)
{
    return rows->legend ? legend_word(rows->legend, word).kind != CELL_UNKNOWN
                        : cell_value(word, rows) != NOT_A_CELL;
}

static Status refuse_value(const GridRows *rows, Text word, Position at)
{
    Wide value = 0;
    bool is_life = rows->kind == GRID_OF_LIFE;
    char states[48];
    snprintf(states, sizeof states, "The rule's states are 0 to %d.", grid_rows_highest_cell(rows));
    job_fail_at(rows->job,
                word_as_number(word, &value) != NUMBER_NONE ? STATUS_INVALID : STATUS_MALFORMED, at,
                "%s is not a cell. %s", text_quote(word).string,
                rows->states ? states
                : is_life    ? CELLS_OF_LIFE
                             : CELLS_OF_ORANGES);
    return job_because(rows->job, is_life ? CAUSE_NONE : CAUSE_NEEDS_LEGEND);
}

Status grid_rows_name_cell(const GridRows *rows)
{
    Error *error = &rows->job->error;
    size_t used = strlen(error->detail);
    snprintf(error->detail + used, sizeof error->detail - used,
             " It is the grid's row %zu, column %zu, counted from 0.%s", rows->height, rows->column,
             rows->height == 0 && rows->may_be_title
                 ? " If this line is a title, start it with #, or leave it out with `skip`."
                 : "");
    return error->status;
}

/* A word without a line is an item of JSON, whose pointer gives its place. */
static Status refuse_cell(const GridRows *rows, const Token *word)
{
    Position at = word->line ? token_position(word) : (Position){0};
    if (text_starts_with(word->text, "...") || text_starts_with(word->text, "\xE2\x80\xA6"))
        return job_fail_at(rows->job, STATUS_MALFORMED, at,
                           "'...' stands for cells that were left out. Send the whole grid; in "
                           "numpy, print array.tolist().");
    Status status = rows->legend ? legend_refuse(rows->job, rows->legend, word->text, at)
                                 : refuse_value(rows, word->text, at);
    return word->line ? grid_rows_name_cell(rows) : status;
}

Status grid_rows_refuse_size(const GridRows *rows, Position at)
{
    return job_fail_at(
        rows->job, STATUS_INVALID, at,
        "this line is neither a row like those below nor their size, which is "
        "`%zu %zu` (rows, then columns). If it is a title, leave it out with `skip`.",
        rows->height, rows->width);
}

Status grid_rows_refuse_blank(const GridRows *rows, const Token *after)
{
    return job_fail_at(rows->job, STATUS_AMBIGUOUS, token_position(after),
                       "a cell before this place, in the grid's row %zu, is blank, so it may be 0 "
                       "or may have been lost. Write every cell, or remove the spare separator.%s",
                       rows->height,
                       rows->kind == GRID_OF_ORANGES
                           ? " In a table, the legend's key `blank` gives such cells a meaning."
                           : "");
}

static Status store_word(Job *job, GrowingPlane *plane, size_t index)
{
    if (index == plane->capacity) {
        uint64_t *words = job_grow(job, plane->words, &plane->capacity, index + 1, sizeof *words);
        if (!words)
            return STATUS_NO_MEMORY;
        plane->words = words;
    }
    plane->words[index] = plane->pending;
    plane->pending = 0;
    return STATUS_OK;
}

static bool has_targets(const GridRows *rows)
{
    return rows->legend && rows->legend->has_targets;
}

static Status store_pending(GridRows *rows)
{
    TRY(store_word(rows->job, &rows->ones, rows->word_count));
    if (rows->kind == GRID_OF_ORANGES)
        TRY(store_word(rows->job, &rows->twos, rows->word_count));
    if (has_targets(rows))
        TRY(store_word(rows->job, &rows->targets, rows->word_count));
    rows->word_count++;
    return job_poll(rows->job, rows->legend ? 512 : 128);
}

/* Adds `count` cells, at most 64, given as bits. */
static Status add_bits(GridRows *rows, uint64_t ones, uint64_t twos, uint64_t targets, size_t count)
{
    size_t used = rows->column % 64;
    rows->ones.pending |= ones << used;
    rows->twos.pending |= twos << used;
    rows->targets.pending |= targets << used;
    rows->column += count;
    if (used + count < 64)
        return STATUS_OK;
    TRY(store_pending(rows));
    rows->ones.pending = used ? ones >> (64 - used) : 0;
    rows->twos.pending = used ? twos >> (64 - used) : 0;
    rows->targets.pending = used ? targets >> (64 - used) : 0;
    return STATUS_OK;
}

static Status add_states(GridRows *rows, const char *states, size_t count)
{
    rows->column += count;
    TRY(job_poll(rows->job, 4 + 4 * count));
    return buffer_append(rows->job, &rows->state_bytes, states, count);
}

Status grid_rows_add_value(GridRows *rows, unsigned value)
{
    return rows->states ? add_states(rows, &(char){(char)value}, 1)
                        : add_bits(rows, value == 1, value == 2, 0, 1);
}

Status grid_rows_default_legend(GridRows *rows, const BuiltInLegend *legend)
{
    if (rows->legend)
        return STATUS_OK;
    TRY(legend_build_in(rows->job, legend, &rows->own_legend));
    rows->legend = rows->own_legend;
    return STATUS_OK;
}

Status grid_rows_use_legend(GridRows *rows, const BuiltInLegend *symbols)
{
    bool has_costs = rows->legend && rows->legend->has_costs;
    rows->legend = NULL;
    TRY(grid_rows_default_legend(rows, symbols));
    rows->own_legend->has_costs = has_costs;
    return STATUS_OK;
}

Status grid_rows_reserve(GridRows *rows, size_t cells)
{
    if (!rows->legend->has_costs)
        return STATUS_OK;
    rows->costs = job_grow(rows->job, NULL, &rows->cost_capacity, cells, sizeof *rows->costs);
    return rows->costs ? STATUS_OK : STATUS_NO_MEMORY;
}

static Status add_costs(GridRows *rows, const Meaning *cells, size_t count)
{
    double *costs = job_grow(rows->job, rows->costs, &rows->cost_capacity, rows->cost_count + count,
                             sizeof *costs);
    if (!costs)
        return STATUS_NO_MEMORY;
    rows->costs = costs;
    for (size_t i = 0; i < count; i++)
        costs[rows->cost_count + i] = cells[i].cost;
    rows->cost_count += count;
    return STATUS_OK;
}

/* The lowest bits of eight bytes, as one byte. */
static uint64_t gather_bits(uint64_t bytes)
{
    return (bytes & 0x0101010101010101) * 0x0102040810204080 >> 56;
}

/* One CellKind a byte, with zeros after the last. */
static Status add_kinds(GridRows *rows, char kinds[CELLS_A_BATCH], size_t count)
{
    if (rows->states) { /* A picture's live cells are of state 1. */
        for (size_t i = 0; i < count; i++)
            kinds[i] &= CELL_IS_FRESH;
        return add_states(rows, kinds, count);
    }
    uint64_t ones = 0, twos = 0, targets = 0;
    for (size_t i = 0; i < count; i += 8) {
        uint64_t eight = load_word(kinds + i);
        ones |= gather_bits(eight / CELL_IS_FRESH) << i;
        twos |= gather_bits(eight / CELL_IS_ROTTEN) << i;
        targets |= gather_bits(eight / CELL_IS_TARGET) << i;
    }
    return add_bits(rows, ones, twos, targets, count);
}

Status grid_rows_add_meanings(GridRows *rows, const Meaning *cells, size_t count)
{
    if (rows->legend->has_costs)
        TRY(add_costs(rows, cells, count));
    char kinds[CELLS_A_BATCH] = {0};
    for (size_t i = 0; i < count; i++)
        kinds[i] = (char)cells[i].kind;
    return add_kinds(rows, kinds, count);
}

Status grid_rows_add_bytes(GridRows *rows, const Meaning table[LEGEND_TABLED], Text *bytes)
{
    bool has_costs = rows->legend->has_costs;
    for (size_t count = CELLS_A_BATCH; count == CELLS_A_BATCH;) {
        const uint8_t *next = (const uint8_t *)bytes->bytes;
        size_t most = MIN(bytes->length, (size_t)CELLS_A_BATCH);
        char kinds[CELLS_A_BATCH] = {0};
        for (size_t i = 0; i < most; i++)
            kinds[i] = (char)table[next[i]].kind;
        count = strnlen(kinds, most);
        memset(kinds + count, 0, most - count);
        if (has_costs) {
            Meaning cells[CELLS_A_BATCH];
            for (size_t i = 0; i < count; i++)
                cells[i] = table[next[i]];
            TRY(add_costs(rows, cells, count));
        }
        TRY(add_kinds(rows, kinds, count));
        *bytes = (Text){bytes->bytes + count, bytes->length - count};
    }
    return STATUS_OK;
}

static void survey_as_number(const Legend *legend, const Token *row, NumberColumn *column)
{
    Wide number = 0;
    Text text = row->text, rest = text;
    if (text.length < 2 || text.length > DIGITS_MAX || text.bytes[0] == '0' ||
        number_read(text_take_digits(&rest), &number) != NUMBER_WHOLE || rest.length)
        return;
    column->numbers++;
    column->round_numbers += text_end(text)[-1] == '0';
    column->has_key |= legend_names_several_digits(legend, (double)number);
    column->last = *row;
}

/*
 * Any rows of digits could be one column of numbers. They are taken for rows unless they look more
 * like costs: 10 above 20, or many rows of few digits.
 */
Status grid_rows_check_not_column(const GridRows *rows)
{
    enum { COST_DIGITS_MAX = 3, ROUND_COST_DIGITS_MAX = 6 };
    const NumberColumn *column = &rows->as_numbers;
    if (rows->height < 2 || column->numbers < rows->height)
        return STATUS_OK;
    bool is_narrow = rows->width <= COST_DIGITS_MAX && rows->height > rows->width;
    bool is_round = rows->width <= ROUND_COST_DIGITS_MAX && column->round_numbers == rows->height;
    if (!column->has_key && !(rows->legend->numbers_are_costs && (is_narrow || is_round)))
        return STATUS_OK;
    return job_fail_at(rows->job, STATUS_AMBIGUOUS, token_line(&column->last),
                       "%s may be one number, or a row of %zu digits. For a single column, write "
                       "each number without quotes, and a comma after it. For rows, put commas "
                       "between the digits.",
                       text_quote(column->last.text).string, rows->width);
}

Status grid_rows_add_characters(GridRows *rows, const Token *word)
{
    survey_as_number(rows->legend, word, &rows->as_numbers);
    Token character = *word;
    for (Text rest = word->text;; rest = text_between(text_end(character.text), text_end(rest))) {
        TRY(grid_rows_add_bytes(rows, rows->legend->of_byte, &rest));
        if (rest.length == 0)
            return STATUS_OK;
        character.text = (Text){rest.bytes, MAX(text_character_length(rest), 1)};
        TRY(grid_rows_add_cell(rows, &character));
        TRY(job_poll(rows->job, 200));
    }
}

static Status take_costs(GridRows *rows, const char **next, const char *end, char separator)
{
    const Legend *legend = rows->legend;
    const char *p = *next;
    for (size_t count = CELLS_A_BATCH; count == CELLS_A_BATCH; *next = p) {
        Meaning cells[CELLS_A_BATCH];
        for (count = 0; count < CELLS_A_BATCH; count++) {
            double number = 0;
            const char *after = take_plain_number(p, end, separator, &number);
            if (!after || (cells[count] = legend_look_up(legend, number)).kind == CELL_UNKNOWN)
                break;
            p = after;
        }
        TRY(grid_rows_add_meanings(rows, cells, count));
        rows->has_point = rows->has_point || memchr(*next, '.', (size_t)(p - *next));
    }
    return STATUS_OK;
}

/* Only bare digits, so that no state passes through a double. */
static Status take_states(GridRows *rows, const char **next, const char *end, char separator)
{
    const char *p = *next;
    for (size_t count = CELLS_A_BATCH; count == CELLS_A_BATCH; *next = p) {
        char states[CELLS_A_BATCH];
        for (count = 0; count < CELLS_A_BATCH && end - p > 10 && *p == separator; count++) {
            const char *number = p + 1 + (p[1] == ' ');
            uint64_t bytes = load_word(number);
            unsigned digits = count_digits(bytes);
            if (digits == 0 || digits > 3 || (digits > 1 && *number == '0') ||
                !ends_number(number[digits], separator) ||
                join_digits(bytes, digits) >= rows->states)
                break;
            states[count] = (char)join_digits(bytes, digits);
            p = number + digits;
        }
        TRY(add_states(rows, states, count));
    }
    return STATUS_OK;
}

Status grid_rows_take_numbers(GridRows *rows, const char **next, const char *end, char separator)
{
    if (rows->has_decimal_comma)
        return STATUS_OK;
    if (rows->legend)
        return take_costs(rows, next, end, separator);
    return rows->states ? take_states(rows, next, end, separator) : STATUS_OK;
}

/* Beside 2,5 the point of 1.250 may well mark thousands. */
static Status check_decimal_sign(GridRows *rows, const Token *word)
{
    Text text = word->text;
    rows->has_point |= memchr(text.bytes, '.', text.length) != NULL;
    rows->has_decimal_comma |= memchr(text.bytes, ',', text.length) != NULL;
    if (!rows->has_point || !rows->has_decimal_comma)
        return STATUS_OK;
    return job_fail_at(rows->job, STATUS_AMBIGUOUS,
                       word->line ? token_position(word) : (Position){0},
                       "with %s, the grid has numbers with a comma and numbers with a point, so "
                       "either may mark thousands. Write one decimal sign, and no grouping.",
                       text_quote(text).string);
}

Status grid_rows_add_cell(GridRows *rows, const Token *word)
{
    Meaning cell = rows->legend ? legend_word(rows->legend, word->text) : (Meaning){0};
    int value = rows->legend ? NOT_A_CELL : cell_value(word->text, rows);
    if (cell.kind == CELL_UNKNOWN && value == NOT_A_CELL)
        return refuse_cell(rows, word);
    if (word->text.length > 1 && !is_letter(word->text.bytes[0]))
        TRY(check_decimal_sign(rows, word));
    return rows->legend ? grid_rows_add_meanings(rows, &cell, 1)
                        : grid_rows_add_value(rows, (unsigned)value);
}

/*
 * A row of 0, 1 and 2 nearly always spells all its cells alike: `,1` or `, 1.0` or `;"1,00"`. Once
 * the tokenizer has read one gap and cell, the rest are matched against those bytes, all but the
 * digit. So every spelling is quick, and none needs code of its own.
 */
enum { SPELLING_MAX = 40 }; /* numpy's savetxt takes 25 bytes. */

typedef struct {
    size_t length, digit_at;
    uint64_t bytes[SPELLING_MAX / 8], mask[SPELLING_MAX / 8];
} Spelling;

/* Learns from the current token, a valid cell. False if another digit would not make another. */
static bool learn_spelling(const Tokenizer *tokens, Spelling *spelling)
{
    const Token *word = &tokens->token;
    Text whole = text_between(word->gap.start, tokens->next);
    if (whole.length > SPELLING_MAX || (word->gap.holds & (GAP_LINE_END | GAP_COMMENT)) ||
        !is_digit(word->text.bytes[0]))
        return false;
    for (size_t i = 1; i < word->text.length; i++)
        if (word->text.bytes[i] != '0' && is_digit(word->text.bytes[i]))
            return false;
    *spelling = (Spelling){whole.length, (size_t)(word->text.bytes - whole.bytes), {0}, {0}};
    memcpy(spelling->bytes, whole.bytes, whole.length);
    memset(spelling->mask, 0xFF, whole.length);
    ((char *)spelling->mask)[spelling->digit_at] = 0;
    return true;
}

/* Reads SPELLING_MAX bytes. Returns more than 2 if they are not spelled so. */
static inline unsigned match_spelling(const Spelling *spelling, const char *p)
{
    uint64_t wrong = (load_word(p) ^ spelling->bytes[0]) & spelling->mask[0];
    for (size_t i = 1; 8 * i < spelling->length; i++)
        wrong |= (load_word(p + 8 * i) ^ spelling->bytes[i]) & spelling->mask[i];
    return wrong ? UINT8_MAX : (unsigned)(p[spelling->digit_at] - '0');
}

/* The last cell that is spelled so is left: only a match after it shows where a word ends. */
static Status take_spelled_cells(GridRows *rows, Spelling spelling, Tokenizer *tokens)
{
    unsigned highest = (unsigned)grid_rows_highest_cell(rows);
    for (size_t count = 64; count == 64 && tokens->end - tokens->next >= 2 * SPELLING_MAX;) {
        const char *p = tokens->next, *last = tokens->end - 2 * SPELLING_MAX;
        uint64_t ones = 0, twos = 0;
        unsigned value = match_spelling(&spelling, p);
        for (count = 0; count < 64 && p <= last && value <= highest; count++) {
            unsigned following = match_spelling(&spelling, p + spelling.length);
            if (following > highest)
                break;
            ones |= (uint64_t)(value & 1) << count;
            twos |= (uint64_t)(value >> 1) << count;
            value = following;
            p += spelling.length;
        }
        tokens->next = p;
        TRY(add_bits(rows, ones, twos, 0, count));
    }
    return STATUS_OK;
}

Status grid_rows_take_cells(GridRows *rows, Tokenizer *tokens)
{
    TRY(grid_rows_add_cell(rows, &tokens->token));
    /* The gap before this cell has been checked, so more of its kind need not be. */
    const Gap *gap = &tokens->token.gap;
    Spelling spelling;
    if (rows->legend || rows->states) {
        if (rows->column > 1 && is_one_of(*gap->start, " \t,;") && !(gap->holds & GAP_LINE_END) &&
            (*gap->start == ' ' || *gap->start == '\t') == (gap->punctuation == 0))
            TRY(grid_rows_take_numbers(rows, &tokens->next, tokens->end, *gap->start));
    } else if (rows->column > 1 && (rows->height == 0 || rows->column + 4 < rows->width) &&
               learn_spelling(tokens, &spelling)) {
        TRY(take_spelled_cells(rows, spelling, tokens));
    }
    return tokenizer_next(tokens);
}

/* Takes digits in eights, as long as all eight are cells. */
static Status take_digits(GridRows *rows, const char **next, const char *end)
{
    const uint64_t each_byte = 0x0101010101010101;
    uint64_t headroom = (uint64_t)(15 - MIN(grid_rows_highest_cell(rows), 9)) * each_byte;
    for (size_t count = 64; count == 64; *next += count) {
        uint64_t eights[8], ones = 0, twos = 0;
        for (count = 0; count < 64 && end - (*next + count) >= 8; count += 8) {
            uint64_t digits = eights[count / 8] = load_word(*next + count) ^ '0' * each_byte;
            if ((digits | (digits + headroom)) & ~(15 * each_byte))
                break;
            ones |= gather_bits(digits) << count;
            twos |= gather_bits(digits >> 1) << count;
        }
        TRY(rows->states ? add_states(rows, (const char *)eights, count)
                         : add_bits(rows, ones, twos, 0, count));
    }
    return STATUS_OK;
}

static Status add_digits(GridRows *rows, const Token *word)
{
    const char *p = word->text.bytes, *end = text_end(word->text);
    TRY(take_digits(rows, &p, end));
    for (Token digit = *word; p < end; p += digit.text.length) {
        size_t length = is_digit(*p) ? 1 : text_character_length(text_between(p, end));
        digit.text = (Text){p, MAX(length, 1)};
        TRY(grid_rows_add_cell(rows, &digit));
    }
    return STATUS_OK;
}

/* The gaps must be alike: in "2 1; 0 1" one of them parts rows. */
static Status add_quoted_cells(GridRows *rows, const Token *row, Tokenizer *inside)
{
    const Token *token = &inside->token;
    inside->line = inside->token.line = row->line;
    inside->line_start = inside->token.line_start = row->line_start;
    unsigned separator = 0;
    for (size_t count = 0; token->kind == TOKEN_WORD; count++) {
        if (token->gap.punctuation > (count > 0) || (token->gap.holds & GAP_EMPTY_QUOTES))
            return grid_rows_refuse_blank(rows, token);
        if (count > 1 && separator != (token->gap.holds & GAP_PUNCTUATION))
            return job_fail_at(rows->job, STATUS_AMBIGUOUS, token_position(row),
                               "%s may be one row or several. Write each row by itself, with one "
                               "kind of separator.",
                               text_quote(row->text).string);
        separator = token->gap.holds & GAP_PUNCTUATION;
        TRY(grid_rows_take_cells(rows, inside));
    }
    bool ends_well = token->kind == TOKEN_END && !(token->gap.holds & GAP_COMMENT);
    return ends_well && rows->column ? STATUS_OK : refuse_cell(rows, row);
}

Status grid_rows_add_spelled_row(GridRows *rows, const Token *word)
{
    const Legend *legend = rows->legend;
    bool are_characters = legend && !legend_sees_separator(legend, word->text, " \t,;|");
    /* Where `other` covers separators too, the first row settles what they are. */
    if (!are_characters && legend && legend->characters.count && legend->other.kind) {
        if (rows->height)
            are_characters = count_characters(word->text) == rows->width;
        else
            TRY(grid_rows_settle_separators(rows, word, &are_characters));
    }
    if (are_characters)
        return grid_rows_add_characters(rows, word);
    if (word->quoted) {
        Tokenizer inside;
        TRY(tokenizer_start(rows->job, word->text, 1, legend_has_comment_marks(legend), &inside));
        bool one_word = inside.token.text.length == word->text.length;
        if (!one_word && word_is_cell(word->text, rows))
            return job_fail_at(rows->job, STATUS_AMBIGUOUS, token_position(word),
                               "%s may be one cell or a row of them. Remove the quotes, or write "
                               "whole numbers.",
                               text_quote(word->text).string);
        if (!one_word)
            return add_quoted_cells(rows, word, &inside);
    }
    /* Among the words that open with two digits, none is a cell as people write one. */
    Text text = word->text;
    Wide value = 0;
    bool are_digits = text.length >= 2 && is_digit(text.bytes[0]) &&
                      (is_digit(text.bytes[1]) || word_as_number(text, &value) == NUMBER_NONE);
    return !legend && (are_digits || opens_with_wide_digit(text)) ? add_digits(rows, word)
                                                                  : grid_rows_add_cell(rows, word);
}

Status grid_rows_end_row(GridRows *rows, Position at)
{
    if (rows->height && rows->column != rows->width)
        return job_fail_at(rows->job, STATUS_INVALID, at,
                           "this row has %zu cell%s, but the first has %zu. Every row must be "
                           "equally long.%s",
                           rows->column, rows->column == 1 ? "" : "s", rows->width,
                           rows->height == 1 && rows->may_be_title
                               ? " If the first is a title, leave it out with `skip`."
                               : "");
    if (rows->column % 64 && !rows->states)
        TRY(store_pending(rows));
    rows->width = rows->column;
    rows->column = 0;
    rows->height++;
    return STATUS_OK;
}

static Status finish_plane(const GridRows *rows, GrowingPlane *plane, BitGrid *grid)
{
    *grid = (BitGrid){plane->words, rows->width, rows->height, (rows->width + 63) / 64};
    *plane = (GrowingPlane){0};
    return bitgrid_set_height(rows->job, grid, grid->height); /* Trims it, and adds the slack. */
}

static bool holds_any(const GrowingPlane *plane, size_t count)
{
    uint64_t any = 0;
    for (size_t i = 0; i < count; i++)
        any |= plane->words[i];
    return any != 0;
}

static Status finish(GridRows *rows, Terrain *terrain)
{
    TRY(finish_plane(rows, &rows->ones, &terrain->cells.ones));
    if (rows->kind == GRID_OF_ORANGES)
        TRY(finish_plane(rows, &rows->twos, &terrain->cells.twos));
    if (has_targets(rows) && holds_any(&rows->targets, rows->word_count))
        TRY(finish_plane(rows, &rows->targets, &terrain->targets));
    if (rows->cost_count == 0)
        return STATUS_OK;
    terrain->costs = job_resize(rows->job, rows->costs, rows->cost_count, sizeof *rows->costs);
    if (!terrain->costs)
        return STATUS_NO_MEMORY;
    rows->costs = NULL;
    return STATUS_OK;
}

Status grid_rows_finish(GridRows *rows, Status status, Terrain *terrain)
{
    *terrain = (Terrain){.georeference = rows->georeference};
    if (status == STATUS_OK)
        status = finish(rows, terrain);
    if (status != STATUS_OK)
        terrain_free(rows->job, terrain);
    job_free(rows->job, rows->ones.words);
    job_free(rows->job, rows->twos.words);
    job_free(rows->job, rows->targets.words);
    job_free(rows->job, rows->costs);
    buffer_free(rows->job, &rows->state_bytes);
    legend_free(rows->job, rows->own_legend);
    return status;
}

Status grid_rows_finish_reading(GridRows *rows, Status status, GridReading *grid)
{
    *grid = (GridReading){0};
    if (!rows->states || status != STATUS_OK)
        return grid_rows_finish(rows, status, &grid->terrain);
    grid->states = (StateBoard){(uint8_t *)rows->state_bytes.bytes, rows->width, rows->height};
    legend_free(rows->job, rows->own_legend);
    return STATUS_OK;
}
