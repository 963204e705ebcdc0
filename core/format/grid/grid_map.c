/* The Moving AI Lab's maps: `type octile`, `height 2`, `width 3` and `map`, then a row a line. */
#include "core/format/grid/grid_forms.h"

typedef enum { NOT_TERRAIN, BLOCKED, OPEN } Terrain;

static const uint8_t terrains[256] = {
    ['.'] = OPEN,    ['G'] = OPEN,    ['S'] = OPEN,    ['@'] = BLOCKED,
    ['O'] = BLOCKED, ['T'] = BLOCKED, ['W'] = BLOCKED,
};

static bool at_word(const Tokenizer *tokens, const char *word)
{
    return tokens->token.kind == TOKEN_WORD && text_equals_any_case(tokens->token.text, word);
}

static Status next_word(Tokenizer *tokens)
{
    TRY(tokenizer_next(tokens));
    return tokenizer_skip_blank_lines(tokens);
}

Status grid_map_detect(const Tokenizer *tokens, bool *is_map)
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

static Status refuse_header(const Tokenizer *tokens)
{
    return job_fail_at(
        tokens->job, STATUS_MALFORMED, token_position(&tokens->token),
        "a map opens with the lines `type octile`, `height N`, `width N` and `map`.");
}

static Status read_header(Tokenizer *tokens, Wide *height, Wide *width)
{
    TRY(next_word(tokens));
    TRY(next_word(tokens));
    while (*height == 0 || *width == 0) {
        Wide *side = at_word(tokens, "height") ? height : at_word(tokens, "width") ? width : NULL;
        if (!side || *side)
            return refuse_header(tokens);
        TRY(next_word(tokens));
        if (word_as_number(tokens->token.text, side) != NUMBER_WHOLE || *side <= 0)
            return refuse_header(tokens);
        TRY(next_word(tokens));
    }
    return at_word(tokens, "map") ? next_word(tokens) : refuse_header(tokens);
}

static Status refuse_terrain(Job *job, Token place, const char *character)
{
    size_t length = text_character_length(text_between(character, text_end(place.text)));
    place.text = (Text){character, MAX(length, 1)};
    return job_fail_at(
        job, STATUS_MALFORMED, token_position(&place),
        "%s is not a map's terrain: . G and S are open, and @ O T and W are blocked.",
        text_quote(place.text).string);
}

static Status add_terrain(GridRows *rows, const Token *word)
{
    for (size_t done = 0; done < word->text.length; done += 64) {
        const char *chunk = word->text.bytes + done;
        unsigned count = (unsigned)MIN(word->text.length - done, 64);
        uint64_t open = 0;
        for (unsigned i = 0; i < count; i++) {
            Terrain terrain = terrains[(uint8_t)chunk[i]];
            if (terrain == NOT_TERRAIN)
                return refuse_terrain(rows->job, *word, chunk + i);
            open |= (uint64_t)(terrain == OPEN) << i;
        }
        TRY(grid_rows_add(rows, open, 0, count));
    }
    return STATUS_OK;
}

Status grid_map_read(Tokenizer *tokens, GridRows *rows)
{
    const Token *token = &tokens->token;
    if (rows->kind != GRID_OF_ORANGES)
        return job_fail_at(rows->job, STATUS_INVALID, token_line(token),
                           "this is a Moving AI map, which is a grid for /oranges, not a board.");
    Wide height = 0, width = 0;
    TRY(read_header(tokens, &height, &width));
    while (token->kind != TOKEN_END) {
        if (token->gap.punctuation)
            return refuse_header(tokens);
        TRY(add_terrain(rows, token));
        if ((Wide)rows->column != width)
            return job_fail_at(rows->job, STATUS_INVALID, token_line(token),
                               "this row has %zu cells, but the map's width is %s.", rows->column,
                               decimal(width).string);
        TRY(grid_rows_end_row(rows, token_line(token)));
        TRY(next_word(tokens));
    }
    if ((Wide)rows->height != height)
        return job_fail_at(rows->job, STATUS_INVALID, token_line(token),
                           "the map ends after %zu rows, but its height is %s.", rows->height,
                           decimal(height).string);
    return STATUS_OK;
}
