/* The Moving AI Lab's maps: `type octile`, `height 2`, `width 3` and `map`, then a row a line. */
#include "core/format/grid/grid_forms.h"

/* In a warehouse, E and S are the stations where robots stop. */
static const BuiltInLegend terrains = {
    ".:fresh,G:fresh,S:fresh,E:fresh,@:empty,O:empty,T:empty,W:empty",
    "In a map, . G S and E are open, and @ O T and W are blocked.", CAUSE_NEEDS_LEGEND};

static bool at_word(const Tokenizer *tokens, const char *word)
{
    return tokens->token.kind == TOKEN_WORD && text_equals_any_case(tokens->token.text, word);
}

static Status next_word(Tokenizer *tokens)
{
    TRY(tokenizer_next(tokens));
    return tokenizer_skip_blank_lines(tokens);
}

static Status detect_map(const Tokenizer *tokens, bool *is_map)
{
    Tokenizer ahead = *tokens;
    *is_map = false;
    if (!at_word(&ahead, "type"))
        return STATUS_OK;
    TRY(next_word(&ahead));
    TRY(next_word(&ahead));
    *is_map = at_word(&ahead, "height") || at_word(&ahead, "width");
    return STATUS_OK;
}

static Status refuse_map_header(const Tokenizer *tokens)
{
    return job_fail_at(
        tokens->job, STATUS_MALFORMED, token_position(&tokens->token),
        "a map opens with the lines `type octile`, `height N`, `width N` and `map`.");
}

static Status read_map_header(Tokenizer *tokens, Wide *height, Wide *width)
{
    TRY(next_word(tokens));
    TRY(next_word(tokens));
    while (*height == 0 || *width == 0) {
        Wide *side = at_word(tokens, "height") ? height : at_word(tokens, "width") ? width : NULL;
        if (!side || *side)
            return refuse_map_header(tokens);
        TRY(next_word(tokens));
        if (word_as_number(tokens->token.text, side) != NUMBER_WHOLE || *side <= 0)
            return refuse_map_header(tokens);
        TRY(next_word(tokens));
    }
    if (!at_word(tokens, "map"))
        return refuse_map_header(tokens);
    TRY(tokenizer_next(tokens));
    return token_ends_line(&tokens->token) ? STATUS_OK : refuse_map_header(tokens);
}

/* Line by line, since under a legend any character may be a cell. */
static Status read_map_rows(const Tokenizer *tokens, GridRows *rows, Wide height, Wide width)
{
    Token row = {.kind = TOKEN_WORD, .line = tokens->line};
    Text rest = text_between(tokens->next, tokens->end);
    for (Text line; text_take_line(&rest, &line); row.line++) {
        TRY(job_poll(rows->job, 20 + line.length));
        row.line_start = line.bytes;
        row.text = legend_names(rows->legend, text_of(" ")) ? line : text_trim(line);
        if (row.text.length == 0 || text_equals(row.text, "\x1A") || text_equals(row.text, "```"))
            continue;
        TRY(grid_rows_add_characters(rows, &row));
        if ((Wide)rows->column != width)
            return job_fail_at(rows->job, STATUS_INVALID, token_line(&row),
                               "this row has %zu cells, but the map's width is %s.", rows->column,
                               decimal(width).string);
        TRY(grid_rows_end_row(rows, token_line(&row)));
    }
    if ((Wide)rows->height == height)
        return STATUS_OK;
    row.line -= !is_one_of(tokens->end[-1], "\r\n") && row.line > tokens->line;
    return job_fail_at(rows->job, STATUS_INVALID, token_line(&row),
                       "the map ends after %zu rows, but its height is %s.", rows->height,
                       decimal(height).string);
}

Status grid_map_read(const Tokenizer *opening, GridRows *rows, bool *is_map)
{
    TRY(detect_map(opening, is_map));
    if (!*is_map)
        return STATUS_OK;
    Tokenizer tokens = *opening;
    if (rows->kind != GRID_OF_ORANGES) {
        job_fail_at(rows->job, STATUS_INVALID, token_line(&tokens.token),
                    "this is a Moving AI map, which is a grid of oranges and no board.");
        return job_because(rows->job, CAUSE_MAP_AS_BOARD);
    }
    Wide height = 0, width = 0;
    TRY(read_map_header(&tokens, &height, &width));
    if (!rows->legend || !legend_has_keys(rows->legend))
        TRY(grid_rows_use_legend(rows, &terrains));
    return read_map_rows(&tokens, rows, height, width);
}
