/*
 * Array literals, in any language. All of them come down to
 *
 *     [name =]  openers  row  {separator  row}  closers  [;]
 *
 * where an opener is a bracket with perhaps a type or a constructor before it: `[`, `vec![`,
 * `new int[]{`, `np.array(`. A row is an innermost list, or a string. Whatever could change the
 * grid and is not understood (a call, an operator, a second value) is refused.
 */
#include "core/format/grid/grid_forms.h"

enum {
    DEPTH_MAX = 8,
    NAME_TOKENS_MAX = 64, /* How far to look for the `=` after a declaration. */
};

/* What the items between a pair of brackets are. */
typedef enum {
    OPENER_BRACKET, /* A list's, as in any bracket that no call opens. */
    OPENER_LIST,    /* A list's: List.of(2, 1), c(2, 1). */
    OPENER_WRAPPER, /* One list, which it keeps as it is: matrix([[2, 1]]). */
    /*
     * A list's in one language, and sizes or ranges in another: array(2, 1) in PHP and in R. Only
     * the first nests each inside its own kind.
     */
    OPENER_ARRAY,
    OPENER_R_LIST,
    OPENER_SCALA,
} Opener;

/* What stands around the rows: names, types and constructors. A Token is zero until found. */
typedef struct {
    Tokenizer *tokens;
    GridKind kind;
    Token sides[2]; /* The rows and columns of a type like int[2][3]. */
    Token cells;    /* The name `cells`, which suggests pairs, not rows. */
} Notation;

static bool is_name(const Token *token)
{
    if (token->kind != TOKEN_WORD || token->quoted)
        return false;
    char first = token->text.bytes[0];
    bool truth = false;
    return (is_letter(first) || strchr("_$&<>", first)) && first && token->text.length <= 128 &&
           !word_as_boolean(token->text, &truth);
}

/* Only these keep their rows as given. Others, such as cbind and np.flipud, do not. */
static bool find_constructor(Text name, Opener *opener)
{
    /* clang-format off */
    static const struct {
        Opener opener;
        const char *names[10];
    } constructors[] = {
        {OPENER_LIST, {"asList", "of", "listOf", "mutableListOf", "arrayOf", "intArrayOf",
                       "booleanArrayOf", "c", "rbind"}},
        {OPENER_WRAPPER, {"asarray", "matrix", "tensor", "constant", "DataFrame", "grid", "board",
                          "orangesRotting", "gameOfLife"}},
        {OPENER_ARRAY, {"array"}},
        {OPENER_R_LIST, {"list"}},
        {OPENER_SCALA, {"Array", "List", "Seq", "Vector"}},
        {OPENER_WRAPPER, {"vector", "seq"}},
    };
    /* clang-format on */
    const char *dot = memrchr(name.bytes, '.', name.length);
    Text last = dot ? text_between(dot + 1, text_end(name)) : name;
    bool found = false;
    for (size_t i = 0; i < COUNT_OF(constructors); i++) {
        for (const char *const *known = constructors[i].names; *known; known++) {
            /* Case tells Scala's Seq from R's seq, and matters nowhere else. */
            if (text_equals(last, *known) || (!found && text_equals_any_case(last, *known)))
                *opener = constructors[i].opener;
            found |= text_equals_any_case(last, *known);
        }
    }
    return found;
}

/* Looks ahead for the `=`, `:` or `<-` that ends a declaration, and counts the tokens to it. */
static Status measure_declaration(const Notation *notation, size_t *length)
{
    Tokenizer ahead = *notation->tokens;
    const Token *token = &ahead.token;
    size_t depth = 0;
    bool after_open = false, in_template = false;
    *length = 0;
    for (size_t count = 1; count <= NAME_TOKENS_MAX && token->kind != TOKEN_END; count++) {
        bool opens_grid = token->kind == TOKEN_OPEN && (count == 1 || !token_is(token, '['));
        bool opens_row = depth > 1 && after_open && token->kind == TOKEN_WORD && !is_name(token);
        if (opens_grid || opens_row || (depth == 0 && token->gap.punctuation && !in_template))
            break;
        bool assigns = token_is(token, '=') || text_equals(token->text, "<-");
        if (depth == 0 && (assigns || token->kind == TOKEN_ASSIGN))
            *length = count;
        if (assigns)
            break;
        in_template |= memchr(token->text.bytes, '<', MIN(token->text.length, 128)) != NULL;
        after_open = token->kind == TOKEN_OPEN;
        depth += after_open;
        depth -= token->kind == TOKEN_CLOSE && depth;
        TRY(tokenizer_next(&ahead));
    }
    return STATUS_OK;
}

/* C and Go fill a literal up with zeros to its declared size, so that size must be checked. */
static void note_side(Notation *notation, size_t axis)
{
    const Token *token = &notation->tokens->token;
    bool exact_in_rust = token->gap.holds & GAP_SEMICOLON;
    if (axis < COUNT_OF(notation->sides) && !is_name(token) && !exact_in_rust &&
        !text_equals(token->text, "..."))
        notation->sides[axis] = *token;
}

/* Passes over `grid =`, `Input: grid =`, `int g[2][3] =` or `let g: Vec<Vec<u8>> =`. */
static Status skip_declaration(Notation *notation)
{
    const Token *token = &notation->tokens->token;
    size_t length = 0, depth = 0, axis = 0;
    TRY(measure_declaration(notation, &length));
    while (length--) {
        if (token->kind == TOKEN_WORD && depth) {
            axis += (token->gap.holds & GAP_COMMA) != 0;
            note_side(notation, axis);
        } else if (token->kind == TOKEN_WORD && text_equals(token->text, "cells")) {
            notation->cells = *token;
        } else if (token_is(token, ':') && depth == 0) {
            /* What came before was a prompt, such as Jupyter's `Out[3]:`, and no type. */
            notation->sides[0] = (Token){0};
            axis = 0;
        }
        depth += token->kind == TOKEN_OPEN;
        depth -= token->kind == TOKEN_CLOSE && depth;
        axis += token->kind == TOKEN_CLOSE;
        TRY(tokenizer_next(notation->tokens));
    }
    return STATUS_OK;
}

/* Passes over the `{grid:` of a dictionary. */
static Status skip_key(Notation *notation, bool *in_dictionary)
{
    static const char *const keys[] = {"grid", "board", NULL};
    if (!token_is(&notation->tokens->token, '{'))
        return STATUS_OK;
    Tokenizer ahead = *notation->tokens;
    TRY(tokenizer_next(&ahead));
    Token key = ahead.token;
    TRY(tokenizer_next(&ahead));
    if (key.kind != TOKEN_WORD || ahead.token.kind != TOKEN_ASSIGN)
        return STATUS_OK;
    if (!word_is_among(key.text, keys)) {
        job_fail_at(ahead.job, STATUS_MALFORMED, token_position(&key),
                    "%s is not part of the grid, and would be lost.", text_quote(key.text).string);
        return job_because(ahead.job, CAUSE_OPTION_IN_TEXT);
    }
    *in_dictionary = true;
    *notation->tokens = ahead;
    return tokenizer_next(notation->tokens);
}

/* Passes over the brackets of a type, as in `int[2][]{` and `[][3]int{`, if they are next. */
static Status skip_dimensions(Notation *notation, size_t depth, bool after_name)
{
    Tokenizer start = *notation->tokens;
    Notation before = *notation;
    const Token *token = &notation->tokens->token;
    bool closed = false;
    for (size_t axis = depth; token_is(token, '[') && axis <= depth + 2; axis++) {
        TRY(tokenizer_next(notation->tokens));
        for (size_t i = 0; i < 2 && token->kind == TOKEN_WORD; i++) {
            axis += i;
            note_side(notation, axis);
            TRY(tokenizer_next(notation->tokens));
        }
        closed = token_is(token, ']');
        if (!closed)
            break;
        TRY(tokenizer_next(notation->tokens));
    }
    bool before_name = closed && !after_name && is_name(token) && !token->gap.holds;
    if (before_name)
        TRY(tokenizer_next(notation->tokens));
    bool is_type = closed && (after_name || before_name);
    if (!is_type || !token_is(token, '{') || token->gap.punctuation) {
        *notation = before;
        *notation->tokens = start;
    }
    return STATUS_OK;
}

/* Passes over what comes before a bracket: `new int[]`, `[][]int`, `vec!`, `np.array`. */
static Status skip_type(Notation *notation, size_t depth, Opener *opener)
{
    static const char *const before_square[] = {"vec!",   "&",       "&vec!", "array!",
                                                "return", "default", NULL};
    Tokenizer start = *notation->tokens;
    const Token *token = &notation->tokens->token;
    Token name = {0};
    *opener = OPENER_BRACKET;
    while (is_name(token) && (name.kind == TOKEN_END || !token->gap.punctuation)) {
        name = *token;
        TRY(tokenizer_next(notation->tokens));
    }
    bool named = name.kind != TOKEN_END;
    if (named && (token->kind != TOKEN_OPEN || token->gap.punctuation)) {
        *notation->tokens = start;
        return STATUS_OK;
    }
    TRY(skip_dimensions(notation, depth, named));
    if (!named || token_is(token, '{'))
        return STATUS_OK;
    if (token_is(token, '(') ? find_constructor(name.text, opener)
                             : word_is_among(name.text, before_square))
        return STATUS_OK;
    return job_fail_at(notation->tokens->job, STATUS_MALFORMED, token_position(&name),
                       "%s might change the grid, and no code is run here. Send the rows "
                       "themselves.",
                       text_quote(name.text).string);
}

/* Passes over TypeScript's `as const`. */
static Status skip_assertion(Notation *notation)
{
    Tokenizer ahead = *notation->tokens;
    if (!text_equals(ahead.token.text, "as"))
        return STATUS_OK;
    TRY(tokenizer_next(&ahead));
    if (!text_equals(ahead.token.text, "const"))
        return STATUS_OK;
    *notation->tokens = ahead;
    return tokenizer_next(notation->tokens);
}

/* The number in a word like 1u8, 2L, 1.0f or 0x1. Any other word is returned whole. */
static Text bare_number(Text word)
{
    static const char *const suffixes[] = {"u",   "U",   "L",   "LL",  "UL",  "f",     "F",
                                           "d",   "u8",  "u16", "u32", "u64", "usize", "i8",
                                           "i16", "i32", "i64", "f32", "f64"};
    if (word.length == 3 && text_take_prefix(&word, "0x"))
        return word;
    size_t length = text_starts_with(word, "+");
    while (length < MIN(word.length, 8) &&
           (is_digit(word.bytes[length]) || word.bytes[length] == '.'))
        length++;
    Text suffix = {word.bytes + length, word.length - length};
    (void)text_take_prefix(&suffix, "_");
    for (size_t i = 0; length && suffix.length && i < COUNT_OF(suffixes); i++)
        if (text_equals(suffix, suffixes[i]))
            return (Text){word.bytes, length};
    return word;
}

/* Refuses rows that belie what was declared. */
static Status check_declaration(const Notation *notation, const GridRows *rows)
{
    static const char *const axes[] = {"rows", "columns"};
    const size_t found[] = {rows->height, rows->width};
    for (size_t axis = 0; axis < COUNT_OF(found); axis++) {
        const Token *side = &notation->sides[axis];
        if (side->kind != TOKEN_END && !text_equals(side->text, decimal(found[axis]).string))
            return job_fail_at(
                rows->job, STATUS_INVALID, token_position(side),
                "the type declares %s %s, but the literal has %zu. Write every cell.",
                text_quote(side->text).string, axes[axis], found[axis]);
    }
    if (notation->cells.kind != TOKEN_END && notation->kind == GRID_OF_LIFE && rows->width == 2)
        return job_fail_at(rows->job, STATUS_AMBIGUOUS, token_position(&notation->cells),
                           "these may be [x, y] pairs or the rows of a board. Write pairs as "
                           "strict JSON, or give the rows another name.");
    return STATUS_OK;
}

typedef struct {
    char sign;
    Opener opener;
    Token name; /* What stands before it, or the bracket itself. */
    uint64_t line;
} Bracket;

/* A constructor's parenthesis may merely wrap a list. */
static bool is_call(const Bracket *bracket)
{
    return bracket->opener != OPENER_BRACKET;
}

typedef struct {
    Tokenizer *tokens;
    const Token *token; /* The current one. */
    GridRows *rows;
    Bracket open[DEPTH_MAX];
    size_t depth;
    bool commas, spaces; /* What has parted cells so far. */
    Notation notation;
} Literal;

static Status next(Literal *literal)
{
    return tokenizer_next(literal->tokens);
}

static Status refuse(const Literal *literal, const char *complaint)
{
    const Token *token = literal->token;
    if (token->kind == TOKEN_END && literal->depth) {
        const Bracket *bracket = &literal->open[literal->depth - 1];
        return job_fail_at(literal->rows->job, STATUS_MALFORMED, (Position){.line = bracket->line},
                           "a '%c' here is never closed, so the grid may have been cut short.",
                           bracket->sign);
    }
    return job_fail_at(literal->rows->job, STATUS_MALFORMED, token_position(token), "%s %s",
                       token->kind == TOKEN_END ? "the end" : text_quote(token->text).string,
                       complaint);
}

static Status refuse_extra(const Literal *literal)
{
    refuse(literal, "is out of place: a literal may hold only the grid and its name.");
    return job_because(literal->rows->job,
                       literal->token->kind == TOKEN_WORD ? CAUSE_OPTION_IN_TEXT : CAUSE_NONE);
}

static bool is_numpy_scalar(const Token *token)
{
    return text_starts_with(token->text, "np.int") || text_starts_with(token->text, "np.uint") ||
           text_starts_with(token->text, "np.float");
}

static bool has_blank(const Gap *gap, size_t separators)
{
    return gap->punctuation > separators || (gap->holds & GAP_EMPTY_QUOTES);
}

/* Opens brackets until `depth` are open, or until something else comes. */
static Status open_brackets(Literal *literal, size_t depth)
{
    const Token *token = literal->token;
    while (literal->depth < depth && !is_numpy_scalar(token)) {
        Opener opener = OPENER_BRACKET;
        Token name = *token;
        TRY(skip_type(&literal->notation, literal->depth, &opener));
        if (token->kind != TOKEN_OPEN)
            break;
        literal->open[literal->depth++] =
            (Bracket){token->text.bytes[0], opener, name, token->line};
        TRY(next(literal));
        if (has_blank(&token->gap, 0))
            return grid_rows_refuse_blank(literal->rows, token);
    }
    return STATUS_OK;
}

static Status close_bracket(Literal *literal)
{
    const Token *token = literal->token;
    if (has_blank(&token->gap, 1))
        return grid_rows_refuse_blank(literal->rows, token);
    char sign = literal->open[literal->depth - 1].sign;
    if (!token_is(token, sign == '(' ? ')' : sign == '[' ? ']' : '}'))
        return refuse(literal, "stands where a cell or a matching bracket should be.");
    literal->depth--;
    return next(literal);
}

/* Passes over numpy's `dtype=int`, `int` or `np.uint8`, if that is next. */
static Status skip_dtype(Literal *literal)
{
    static const char *const python_types[] = {"int", "float", "bool", NULL};
    const Token *token = literal->token;
    if (!text_equals(token->text, "dtype"))
        return is_numpy_scalar(token) || word_is_among(token->text, python_types) ? next(literal)
                                                                                  : STATUS_OK;
    TRY(next(literal));
    if (!token_is(token, '='))
        return refuse_extra(literal);
    TRY(next(literal));
    return token->kind == TOKEN_WORD ? next(literal) : refuse_extra(literal);
}

/* Closes every bracket that ends here. */
static Status close_brackets(Literal *literal)
{
    const Token *token = literal->token;
    while (literal->depth) {
        if (is_call(&literal->open[literal->depth - 1]))
            TRY(skip_dtype(literal));
        if (token->kind != TOKEN_CLOSE)
            break;
        TRY(close_bracket(literal));
    }
    return STATUS_OK;
}

/* Items are parted by commas throughout, or by white space throughout. */
static Status check_separator(Literal *literal)
{
    const Gap *gap = &literal->token->gap;
    if (has_blank(gap, 1))
        return grid_rows_refuse_blank(literal->rows, literal->token);
    literal->commas |= (gap->holds & GAP_COMMA) != 0;
    literal->spaces |= gap->punctuation == 0;
    if (!gap->holds || (gap->holds & (GAP_SEMICOLON | GAP_BAR)) ||
        (literal->commas && literal->spaces))
        return refuse(literal, "is not set apart as the items before it are. Put a comma between "
                               "every two.");
    return STATUS_OK;
}

static Status take_cells(Literal *literal)
{
    literal->tokens->token.text = bare_number(literal->token->text);
    if (!is_numpy_scalar(literal->token))
        return grid_rows_take_cells(literal->rows, literal->tokens);
    TRY(next(literal));
    if (!token_is(literal->token, '('))
        return refuse_extra(literal);
    TRY(next(literal));
    TRY(grid_rows_add_cell(literal->rows, literal->token));
    TRY(next(literal));
    return token_is(literal->token, ')') ? next(literal) : refuse_extra(literal);
}

static Status refuse_call(const Literal *literal, const Bracket *call)
{
    return job_fail_at(literal->rows->job, STATUS_MALFORMED, token_position(&call->name),
                       "the arguments of %s may be sizes, a range or a value to repeat, and no "
                       "code is run here. Write the rows themselves, in brackets.",
                       text_quote(call->name.text).string);
}

/* Refuses the innermost bracket unless its items can only be cells. */
static Status check_holds_cells(const Literal *literal)
{
    const Bracket *row = &literal->open[literal->depth - 1];
    bool nests = literal->depth > 1 && row[-1].opener == row->opener;
    bool lists = row->opener == OPENER_BRACKET || row->opener == OPENER_LIST;
    return lists || (nests && row->opener != OPENER_WRAPPER) ? STATUS_OK
                                                             : refuse_call(literal, row);
}

/* Reads cells up to a bracket, or up to a gap that holds one of `stops`. */
static Status read_cells(Literal *literal, unsigned stops)
{
    const Token *token = literal->token;
    if (token->kind == TOKEN_WORD)
        TRY(take_cells(literal));
    while (token->kind == TOKEN_WORD && !(token->gap.holds & stops)) {
        TRY(check_separator(literal));
        TRY(take_cells(literal));
    }
    return STATUS_OK;
}

/* How many of the open brackets from `first` on make a list, and do not merely wrap one. */
static size_t count_lists(const Literal *literal, size_t first, size_t end)
{
    size_t count = 0;
    for (size_t i = first; i < end; i++)
        count += !is_call(&literal->open[i]) || i + 1 == end;
    return count;
}

/* ["211", "001"] */
static Status read_string_rows(Literal *literal)
{
    const Token *token = literal->token;
    literal->notation.sides[1] = (Token){0}; /* It is the room for a string and its end. */
    while (token->quoted) {
        if (literal->rows->height)
            TRY(check_separator(literal));
        TRY(grid_rows_add_spelled_row(literal->rows, token));
        TRY(grid_rows_end_row(literal->rows, token_line(token)));
        TRY(next(literal));
    }
    return close_brackets(literal);
}

/* MATLAB's [2 1 1; 0 0 1], from the second row on. In Rust, [1; 2] is 1 twice. */
static Status read_semicolon_rows(Literal *literal)
{
    const Token *token = literal->token;
    const GridRows *rows = literal->rows;
    Tokenizer ahead = *literal->tokens;
    TRY(tokenizer_next(&ahead));
    if (rows->width == 1 && ahead.token.kind == TOKEN_CLOSE)
        return job_fail_at(rows->job, STATUS_AMBIGUOUS, token_position(token),
                           "%s may be a second row, or a count that repeats the cell before it. "
                           "Put each row in brackets of its own, and write every cell.",
                           text_quote(token->text).string);
    while (token->kind == TOKEN_WORD) {
        Position at = token_line(token);
        if (has_blank(&token->gap, 1) || (token->gap.holds & GAP_COMMA))
            return refuse_extra(literal);
        TRY(read_cells(literal, GAP_SEMICOLON | GAP_LINE_END));
        TRY(grid_rows_end_row(literal->rows, at));
    }
    return close_brackets(literal);
}

static Status read_bracketed_row(Literal *literal, size_t row_depth)
{
    const Token *token = literal->token;
    size_t list_depth = literal->depth;
    if (has_blank(&token->gap, 1))
        return grid_rows_refuse_blank(literal->rows, token);
    bool lacks_comma = list_depth && literal->commas && token->gap.punctuation == 0;
    if (lacks_comma && token->kind == TOKEN_OPEN)
        return refuse(literal, "opens a row with no comma before it.");
    if (list_depth && literal->open[list_depth - 1].opener == OPENER_WRAPPER)
        return refuse_call(literal, &literal->open[list_depth - 1]);
    literal->commas |= list_depth && !literal->spaces && (token->gap.holds & GAP_COMMA);

    Position at = token_line(token);
    TRY(open_brackets(literal, row_depth));
    if (text_starts_with(token->text, "..."))
        return grid_rows_add_cell(literal->rows, token); /* Which says that cells are missing. */
    if (literal->depth < row_depth || count_lists(literal, list_depth, row_depth) > 1)
        return refuse_extra(literal);
    const Bracket *row = &literal->open[row_depth - 1];
    if (list_depth && row[-1].opener == OPENER_ARRAY && row->opener == OPENER_LIST)
        return refuse_call(literal, &row[-1]); /* R's array(c(2, 1), c(2, 2)) has its size last. */
    TRY(check_holds_cells(literal));
    TRY(read_cells(literal, 0));
    TRY(close_bracket(literal));
    TRY(grid_rows_end_row(literal->rows, at));
    return close_brackets(literal);
}

/* The rows after the first, which has just been closed. They may stand in no list at all. */
static Status read_bracketed_rows(Literal *literal, size_t row_depth)
{
    const Token *token = literal->token;
    size_t list_depth = literal->depth;
    if (count_lists(literal, list_depth, row_depth) > 1)
        return STATUS_OK;
    while (literal->depth == list_depth && token->kind != TOKEN_END && token->kind != TOKEN_CLOSE)
        TRY(read_bracketed_row(literal, row_depth));
    return STATUS_OK;
}

static size_t count_openers(const Literal *literal, char sign)
{
    size_t count = 0;
    for (size_t i = 0; i < literal->depth; i++)
        count += literal->open[i].sign == sign;
    return count;
}

/* Under a legend "19" is a number too, but a flat list of those is no grid. */
static bool is_spelled_row(Text string, const GridRows *rows)
{
    return rows->legend || rows->states ? count_characters(string) > 1
                                        : !word_is_cell(string, rows);
}

static Status read_grid(Literal *literal)
{
    const Token *token = literal->token;
    GridRows *rows = literal->rows;
    TRY(open_brackets(literal, DEPTH_MAX));
    size_t row_depth = literal->depth, squares = count_openers(literal, '[');
    if (row_depth == 0)
        return refuse_extra(literal);
    if (token->kind == TOKEN_OPEN || squares > 2)
        return job_fail_at(rows->job, STATUS_INVALID, token_line(token),
                           "the brackets nest too deeply. A grid is a list of rows of cells.");

    bool lone = count_lists(literal, 0, row_depth) == 1;
    if (lone && token->quoted && is_spelled_row(token->text, rows))
        return read_string_rows(literal);
    if (lone && squares && token->kind == TOKEN_CLOSE)
        return close_brackets(literal);

    Position at = token_line(token);
    TRY(check_holds_cells(literal));
    TRY(read_cells(literal, lone ? GAP_SEMICOLON : 0));
    TRY(grid_rows_end_row(rows, at));
    if (token->kind == TOKEN_WORD)
        return read_semicolon_rows(literal);
    TRY(close_bracket(literal));
    TRY(close_brackets(literal));
    TRY(read_bracketed_rows(literal, row_depth));

    bool calls_in_call = row_depth > 1 && is_call(&literal->open[row_depth - 1]) &&
                         literal->open[row_depth - 2].opener != OPENER_WRAPPER;
    if (lone && !calls_in_call && rows->height == 1 && literal->depth == 0)
        return job_fail_at(rows->job, STATUS_INVALID, at,
                           "this is one flat list, but a grid is a list of rows. Put each row in "
                           "brackets of its own, as in [[0, 1], [1, 1]].");
    return STATUS_OK;
}

Status grid_literal_read(Tokenizer *tokens, GridRows *rows)
{
    Literal literal = {.tokens = tokens, .token = &tokens->token, .rows = rows};
    literal.notation = (Notation){.tokens = tokens, .kind = rows->kind};
    tokens->spans_lines = true;
    bool in_dictionary = false;
    TRY(skip_declaration(&literal.notation));
    TRY(skip_key(&literal.notation, &in_dictionary));
    TRY(read_grid(&literal));
    TRY(skip_assertion(&literal.notation));
    if (in_dictionary && literal.depth == 0) {
        if (!token_is(literal.token, '}'))
            return refuse_extra(&literal);
        TRY(next(&literal));
    }
    if (literal.token->kind == TOKEN_CLOSE)
        return refuse(&literal, "closes a bracket that was never opened.");
    if (literal.depth || literal.token->kind != TOKEN_END)
        return refuse_extra(&literal);
    return check_declaration(&literal.notation, rows);
}
