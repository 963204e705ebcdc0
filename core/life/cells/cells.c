/* Making and copying Cells, and turning boards, trees and rows of bytes into one another. */
#include "core/life/cells/square.h"

#include <inttypes.h>

enum { WORK_A_SQUARE = 30 };

Status cells_create(Job *job, LeafFormat format, Cells *cells)
{
    *cells = (Cells){0};
    TRY(tree_create(job, format, &cells->tree));
    cells->level = leaf_level(format) + 1;
    return STATUS_OK;
}

void cells_free(Job *job, Cells *cells)
{
    bitgrid_free(job, &cells->board);
    tree_free(job, cells->tree);
    *cells = (Cells){0};
}

Status cells_refuse_far_cell(Job *job)
{
    return job_fail(job, STATUS_INVALID,
                    "A live cell would lie more than %" PRId64 " cells from the origin, beyond the "
                    "coordinates that Grove can hold. Keep the pattern nearer to (0, 0).",
                    COORDINATE_MAX);
}

/* The largest root overhangs the plane by its first column and its last row. */
static Status check_plane_edges(Job *job, const Cells *cells)
{
    Rect column = {-COORDINATE_MAX - 1, -COORDINATE_MAX, 1, INT64_MAX};
    Rect row = {-COORDINATE_MAX, COORDINATE_MAX + 1, INT64_MAX, 1};
    Rect overhangs[] = {column, row, {column.x, row.y, 1, 1}};
    for (size_t i = 0; i < COUNT_OF(overhangs); i++) {
        Wide population = 0;
        TRY(cells_population_in(job, cells, overhangs[i], &population));
        if (population)
            return cells_refuse_far_cell(job);
    }
    return STATUS_OK;
}

Status cells_set_root(Job *job, Cells *cells, NodeId root, unsigned level)
{
    TRY(tree_trim(job, cells->tree, &level, &root));
    if (level > PLANE_LEVEL)
        return cells_refuse_far_cell(job);
    if (level == PLANE_LEVEL)
        TRY(check_plane_edges(job, &(Cells){.tree = cells->tree, .root = root, .level = level}));
    cells->root = root;
    cells->level = level;
    return STATUS_OK;
}

Status cells_from_tree(Job *job, Tree *tree, NodeId root, unsigned level, Cells *cells)
{
    *cells = (Cells){.tree = tree};
    Status status =
        level == tree->leaf_level ? tree_surround(job, tree, level++, &root) : STATUS_OK;
    if (status == STATUS_OK)
        status = cells_set_root(job, cells, root, level);
    if (status != STATUS_OK)
        cells_free(job, cells);
    return status;
}

/* Copying into a tree */

typedef struct {
    const Cells *from;
    Box window;
    Tree *to;
    Memo copies;
} Copier;

static Status copy_from_tree(Job *job, Copier *copier, Square square, NodeId *copy)
{
    *copy = EMPTY_NODE;
    if (square.node == EMPTY_NODE || !square_touches(square, copier->window))
        return STATUS_OK;
    const Tree *from = copier->from->tree;
    if (square.level == from->leaf_level) {
        Leaf leaf = square_cells_in(from, square, copier->window);
        return tree_leaf(job, copier->to, &leaf, copy);
    }
    unsigned cuts = square_cuts(square, copier->window);
    Wide known = 0;
    if (memo_find(&copier->copies, square.node, cuts, &known)) {
        *copy = (NodeId)known;
        return STATUS_OK;
    }
    NodeId children[QUADRANTS];
    for (unsigned quadrant = 0; quadrant < QUADRANTS; quadrant++)
        TRY(copy_from_tree(job, copier, square_child(from, square, quadrant), &children[quadrant]));
    TRY(tree_branch(job, copier->to, square.level, children, copy));
    return memo_add(job, &copier->copies, square.node, cuts, *copy);
}

static Status copy_from_board(Job *job, Copier *copier, Square square, NodeId *copy)
{
    *copy = EMPTY_NODE;
    Box part = box_intersection(square_box(square), copier->window);
    if (box_is_empty(part))
        return STATUS_OK;
    if (square.level == BIT_LEAF_LEVEL) {
        Leaf leaf = {{0}};
        for (int64_t y = part.top; y <= part.bottom; y++) {
            uint64_t row = board_word(copier->from, part.left, y, part.right);
            leaf.rows[y - square.y] = (uint16_t)(row << (part.left - square.x));
        }
        TRY(job_poll(job, WORK_A_SQUARE));
        return tree_leaf(job, copier->to, &leaf, copy);
    }
    NodeId children[QUADRANTS];
    for (unsigned quadrant = 0; quadrant < QUADRANTS; quadrant++)
        TRY(copy_from_board(job, copier, square_child(copier->to, square, quadrant),
                            &children[quadrant]));
    return tree_branch(job, copier->to, square.level, children, copy);
}

static Status assign_window(Job *job, Cells *to, const Cells *from, Rect window)
{
    Copier copier = {.from = from, .to = to->tree};
    copier.window = from->tree ? box_of(window) : board_box_in(from, window);
    Square square =
        from->tree
            ? square_of_root(from)
            : square_at_centre(EMPTY_NODE, level_that_covers(LEAST_BRANCH_LEVEL, copier.window));
    NodeId root = EMPTY_NODE;
    Status status = (from->tree ? copy_from_tree : copy_from_board)(job, &copier, square, &root);
    memo_free(job, &copier.copies);
    TRY(status);
    return cells_set_root(job, to, root, square.level);
}

Status cells_assign(Job *job, Cells *to, const Cells *from)
{
    return assign_window(job, to, from, WHOLE_PLANE);
}

Status cells_crop(Job *job, const Cells *cells, Rect window, Cells *cropped)
{
    TRY(cells_create(job, cells_format(cells), cropped));
    Status status = assign_window(job, cropped, cells, window);
    if (status != STATUS_OK)
        cells_free(job, cropped);
    return status;
}

Status cells_copy_as_tree(Job *job, const Cells *cells, Cells *copy)
{
    return cells_crop(job, cells, WHOLE_PLANE, copy);
}

/* Visiting squares and leaves */

typedef struct {
    const Tree *tree;
    Box window;
    unsigned level;
    SquareVisitor *visit;
    void *context;
} SquareWalk;

static Status walk_squares(Job *job, const SquareWalk *walk, Square square)
{
    if (square.node == EMPTY_NODE || !square_touches(square, walk->window))
        return STATUS_OK;
    if (square.level <= walk->level)
        return walk->visit(job, walk->context, (Point){square.x, square.y}, square.node);
    for (unsigned quadrant = 0; quadrant < QUADRANTS; quadrant++)
        TRY(walk_squares(job, walk, square_child(walk->tree, square, quadrant)));
    return job_poll(job, QUADRANTS * WORK_A_SQUARE);
}

Status cells_visit_squares(Job *job, const Cells *cells, Rect window, unsigned level,
                           SquareVisitor *visit, void *context)
{
    SquareWalk walk = {cells->tree, box_of(window), level, visit, context};
    return walk_squares(job, &walk, square_of_root(cells));
}

typedef struct {
    const Tree *tree;
    LeafVisitor *visit;
    void *context;
} LeafWalk;

static Status visit_leaf(Job *job, void *context, Point corner, NodeId node)
{
    const LeafWalk *walk = context;
    Leaf leaf = tree_leaf_cells(walk->tree, node);
    return walk->visit(job, walk->context, corner, &leaf);
}

Status cells_visit_leaves(Job *job, const Cells *cells, Rect window, LeafVisitor *visit,
                          void *context)
{
    LeafWalk walk = {cells->tree, visit, context};
    return cells_visit_squares(job, cells, window, cells->tree->leaf_level, visit_leaf, &walk);
}

/* Copying onto a board */

/* Sets the cells of a board whose bits are set in the word, from (x, y). They must lie on it. */
static void paint_word(Cells *canvas, int64_t x, int64_t y, uint64_t word)
{
    size_t column = (size_t)(x - canvas->origin.x);
    uint64_t *words = bitgrid_row(&canvas->board, (size_t)(y - canvas->origin.y)) + column / 64;
    words[0] |= word << column % 64;
    words[1] |= word >> 1 >> (63 - column % 64);
}

typedef struct {
    const Tree *tree;
    Cells *canvas;
} BoardPainter;

static Status paint_leaf(Job *job, void *context, Point corner, NodeId node)
{
    (void)job;
    const BoardPainter *painter = context;
    LeafFormat format = painter->tree->format;
    Leaf leaf = tree_leaf_cells(painter->tree, node);
    int64_t side = leaf_side(format);
    Box part = board_box_in(painter->canvas, (Rect){corner.x, corner.y, side, side});
    unsigned mask = (2U << (part.right - part.left)) - 1;
    for (int64_t y = part.top; y <= part.bottom; y++) {
        unsigned row = leaf_live_row(format, &leaf, (unsigned)(y - corner.y));
        paint_word(painter->canvas, part.left, y, row >> (part.left - corner.x) & mask);
    }
    return STATUS_OK;
}

/*
 * Copies whole words onto the canvas. (x, y) must start one of the canvas's words. It reads one
 * word past the last, which every board has to spare.
 */
static void paint_words(Cells *canvas, const Cells *cells, int64_t x, int64_t y, size_t count)
{
    size_t column = (size_t)(x - cells->origin.x), shift = column % 64;
    const uint64_t *from = bitgrid_row(&cells->board, (size_t)(y - cells->origin.y)) + column / 64;
    uint64_t *to = bitgrid_row(&canvas->board, (size_t)(y - canvas->origin.y)) +
                   (size_t)(x - canvas->origin.x) / 64;
    for (size_t i = 0; i < count; i++)
        to[i] = from[i] >> shift | from[i + 1] << 1 << (63 - shift);
}

static Status paint_board(Job *job, const Cells *cells, Rect window, Cells *canvas)
{
    Box part = board_box_in(cells, window);
    for (int64_t y = part.top; y <= part.bottom && !box_is_empty(part); y++) {
        int64_t ahead = 63 - (part.left - canvas->origin.x) % 64;
        int64_t last = part.left + MIN(ahead, part.right - part.left);
        paint_word(canvas, part.left, y, board_word(cells, part.left, y, last));
        int64_t words = (part.right - last) / 64;
        if (words)
            paint_words(canvas, cells, last + 1, y, (size_t)words);
        last += 64 * words;
        if (last < part.right)
            paint_word(canvas, last + 1, y, board_word(cells, last + 1, y, part.right));
        TRY(job_poll(job, 4 + (uint64_t)(part.right - part.left) / 16));
    }
    return STATUS_OK;
}

static Status paint(Job *job, const Cells *cells, Rect window, Cells *canvas)
{
    if (!cells->tree)
        return paint_board(job, cells, window, canvas);
    BoardPainter painter = {cells->tree, canvas};
    return cells_visit_squares(job, cells, window, cells->tree->leaf_level, paint_leaf, &painter);
}

Status cells_to_board(Job *job, const Cells *cells, Rect window, BitGrid *board)
{
    Cells canvas = {.origin = {window.x, window.y}};
    Status status = bitgrid_init(job, &canvas.board, (size_t)window.width, (size_t)window.height);
    if (status == STATUS_OK)
        status = paint(job, cells, window, &canvas);
    if (status != STATUS_OK)
        cells_free(job, &canvas);
    *board = canvas.board;
    return status;
}

/* Copying into rows of bytes */

typedef struct {
    const Tree *tree;
    Box window;
    uint8_t *bytes;
    size_t stride;
} ByteRows;

static uint8_t *byte_at(const ByteRows *rows, int64_t x, int64_t y)
{
    return rows->bytes + (size_t)(y - rows->window.top) * rows->stride + (x - rows->window.left);
}

static Status write_leaf(Job *job, void *context, Point corner, NodeId node)
{
    (void)job;
    const ByteRows *rows = context;
    Square square = {node, rows->tree->leaf_level, corner.x, corner.y};
    Rect part = square_part_in(square, rows->window);
    Leaf leaf = tree_leaf_cells(rows->tree, node);
    leaf_to_bytes(rows->tree->format, &leaf, part,
                  byte_at(rows, corner.x + part.x, corner.y + part.y), rows->stride);
    return STATUS_OK;
}

static Status write_run(Job *job, void *rows, Point start, int64_t length, uint8_t state)
{
    memset(byte_at(rows, start.x, start.y), state, (size_t)length);
    return job_poll(job, (uint64_t)length / 16);
}

Status cells_to_bytes(Job *job, const Cells *cells, Rect window, uint8_t *bytes, size_t stride)
{
    ByteRows rows = {.tree = cells->tree, .window = box_of(window), .stride = stride};
    rows.bytes = bytes;
    if (!cells->tree)
        return cells_visit_runs(job, cells, window, write_run, &rows);
    return cells_visit_squares(job, cells, window, cells->tree->leaf_level, write_leaf, &rows);
}
