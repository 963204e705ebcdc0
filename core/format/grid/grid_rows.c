#include "core/format/grid/grid_rows.h"

#include "core/format/grid/grid_spelling.h"

enum {
    NUMBER_LENGTH_MAX = 128,
    NOT_A_CELL = -1,
};

static const char *const trues[] = {"true", "np.True_", NULL};
static const char *const falses[] = {"false", "np.False_", NULL};

static const char *cell_rule(GridKind kind)
{
    return kind == GRID_OF_LIFE ? "A cell is 0 (dead) or 1 (alive)."
                                : "A cell is 0 (empty), 1 (fresh) or 2 (rotten).";
}

NumberKind word_as_number(Text word, Wide *value)
{
    char pointed[NUMBER_LENGTH_MAX];
    if (word.length > sizeof pointed)
        return NUMBER_NONE;
    word = text_trim(word);
    for (size_t i = 0; i < word.length; i++)
        pointed[i] = word.bytes[i] == ',' ? '.' : word.bytes[i];
    return number_read((Text){pointed, word.length}, value);
}

bool word_is_boolean(Text word)
{
    return word_is_among(word, trues) || word_is_among(word, falses);
}

bool opens_with_wide_digit(Text word)
{
    return word.length >= 3 && text_take_prefix(&word, "\xEF\xBC") &&
           (uint8_t)*word.bytes >= 0x90 && (uint8_t)*word.bytes <= 0x99;
}

static int cell_up_to(int value, GridKind kind)
{
    return value >= 0 && value <= highest_cell(kind) ? value : NOT_A_CELL;
}

static int cell_value(Text word, GridKind kind)
{
    if (word.length == 1)
        return cell_up_to(word.bytes[0] - '0', kind);
    if (word.length == 3 && opens_with_wide_digit(word))
        return cell_up_to(word.bytes[2] & 0xF, kind);
    /* 01 is more likely two cells that lost their separator than one. */
    if (word.length && word.bytes[0] == '0' && is_digit(word.bytes[1]))
        return NOT_A_CELL;
    Wide value = 0;
    if (word_as_number(word, &value) == NUMBER_WHOLE)
        return value >= 0 && value <= highest_cell(kind) ? (int)value : NOT_A_CELL;
    return kind == GRID_OF_LIFE && word_is_boolean(word) ? word_is_among(word, trues) : NOT_A_CELL;
}

bool word_is_cell(Text word, GridKind kind)
{
    return cell_value(word, kind) != NOT_A_CELL;
}

static Status refuse_cell(const GridRows *rows, const Token *word)
{
    Position at = token_position(word);
    if (text_starts_with(word->text, "...") || text_starts_with(word->text, "\xE2\x80\xA6"))
        return job_fail_at(rows->job, STATUS_MALFORMED, at,
                           "'...' stands for cells that were left out. Send the whole grid; in "
                           "numpy, print array.tolist().");
    Wide value = 0;
    bool readable =
        word_as_number(word->text, &value) != NUMBER_NONE || word_is_boolean(word->text);
    return job_fail_at(rows->job, readable ? STATUS_INVALID : STATUS_MALFORMED, at,
                       "%s is not a cell. %s%s", text_quote(word->text).string,
                       cell_rule(rows->kind),
                       rows->height == 0 && rows->first_row_hint ? rows->first_row_hint : "");
}

Status grid_rows_refuse_blank(const GridRows *rows, const Token *after)
{
    return job_fail_at(rows->job, STATUS_AMBIGUOUS, token_position(after),
                       "a cell before this place is blank, so it may be 0 or may have been lost. "
                       "Write every cell, or remove the spare separator.");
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

static Status store_pending(GridRows *rows)
{
    TRY(store_word(rows->job, &rows->ones, rows->word_count));
    if (rows->kind == GRID_OF_ORANGES)
        TRY(store_word(rows->job, &rows->twos, rows->word_count));
    rows->word_count++;
    return job_poll(rows->job, 128);
}

Status grid_rows_add(GridRows *rows, uint64_t ones, uint64_t twos, unsigned count)
{
    unsigned used = rows->column % 64;
    rows->ones.pending |= ones << used;
    rows->twos.pending |= twos << used;
    rows->column += count;
    if (used + count < 64)
        return STATUS_OK;
    TRY(store_pending(rows));
    rows->ones.pending = used ? ones >> (64 - used) : 0;
    rows->twos.pending = used ? twos >> (64 - used) : 0;
    return STATUS_OK;
}

Status grid_rows_add_cell(GridRows *rows, const Token *word)
{
    int value = cell_value(word->text, rows->kind);
    if (value == NOT_A_CELL)
        return refuse_cell(rows, word);
    return grid_rows_add(rows, value == 1, value == 2, 1);
}

Status grid_rows_take_cells(GridRows *rows, Tokenizer *tokens)
{
    TRY(grid_rows_add_cell(rows, &tokens->token));
    Spelling spelling;
    bool many_follow = rows->height == 0 || rows->column + 4 < rows->width;
    if (rows->column > 1 && many_follow && spelling_learn(tokens, rows->kind, &spelling))
        for (CellRun run = {.count = CELL_RUN_MAX}; run.count == CELL_RUN_MAX;) {
            run = spelling_take_run(&spelling, tokens);
            TRY(grid_rows_add(rows, run.ones, run.twos, run.count));
        }
    return tokenizer_next(tokens);
}

/* The lowest bits of eight bytes, as one byte. */
static uint64_t gather_bits(uint64_t bytes)
{
    return (bytes & 0x0101010101010101) * 0x0102040810204080 >> 56;
}

static Status add_digits(GridRows *rows, const Token *word)
{
    const uint64_t each_byte = 0x0101010101010101;
    const char *p = word->text.bytes, *end = text_end(word->text);
    for (; end - p >= 8; p += 8) {
        uint64_t digits = load_eight_bytes(p) ^ '0' * each_byte;
        uint64_t raised = digits + (uint64_t)(3 - highest_cell(rows->kind)) * each_byte;
        if ((digits | raised) & ~(3 * each_byte))
            break;
        TRY(grid_rows_add(rows, gather_bits(digits), gather_bits(digits >> 1), 8));
    }
    for (Token digit = *word; p < end; p += digit.text.length) {
        size_t length = is_digit(*p) ? 1 : text_character_length(text_between(p, end));
        digit.text = (Text){p, MAX(length, 1)};
        TRY(grid_rows_add_cell(rows, &digit));
    }
    return STATUS_OK;
}

static Status add_quoted_cells(GridRows *rows, const Token *row, Tokenizer *inside)
{
    const Token *token = &inside->token;
    inside->line = inside->token.line = row->line;
    inside->line_start = inside->token.line_start = row->line_start;
    for (size_t allowed = 0; token->kind == TOKEN_WORD; allowed = 1) {
        if (token->gap.punctuation > allowed || (token->gap.holds & GAP_EMPTY_QUOTES))
            return grid_rows_refuse_blank(rows, token);
        TRY(grid_rows_take_cells(rows, inside));
    }
    return token->kind == TOKEN_END && rows->column ? STATUS_OK : refuse_cell(rows, row);
}

Status grid_rows_add_spelled_row(GridRows *rows, const Token *word)
{
    if (word->quoted) {
        Tokenizer inside;
        TRY(tokenizer_start(rows->job, word->text, &inside));
        bool one_word = inside.token.text.length == word->text.length;
        if (!one_word && word_is_cell(word->text, rows->kind))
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
    return are_digits || opens_with_wide_digit(text) ? add_digits(rows, word)
                                                     : grid_rows_add_cell(rows, word);
}

Status grid_rows_end_row(GridRows *rows, Position at)
{
    if (rows->height && rows->column != rows->width)
        return job_fail_at(rows->job, STATUS_INVALID, at,
                           "this row has %zu cell%s, but the first has %zu. Every row must be "
                           "equally long.",
                           rows->column, rows->column == 1 ? "" : "s", rows->width);
    if (rows->column % 64)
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

Status grid_rows_finish(GridRows *rows, CellGrid *grid)
{
    TRY(finish_plane(rows, &rows->ones, &grid->ones));
    return rows->kind == GRID_OF_ORANGES ? finish_plane(rows, &rows->twos, &grid->twos) : STATUS_OK;
}

void grid_rows_free(GridRows *rows)
{
    job_free(rows->job, rows->ones.words);
    job_free(rows->job, rows->twos.words);
}
