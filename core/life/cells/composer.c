/*
 * No tree is expanded. A copy is turned node by node into the composer's store. To move it, each
 * square of the plane's own grid is cut out of the two by two nodes that it overlaps. The offset of
 * that cut is the same throughout a level, so equal blocks give equal squares and are cut once.
 * The union of two trees likewise joins each pair of nodes once.
 */
#include "core/life/cells/composer.h"

#include "core/life/cells/state_square.h"

/* The cells of a leaf of either kind, from the top-left. */
typedef struct {
    uint8_t rows[LEAF_SIDE][LEAF_SIDE];
} LeafStates;

typedef struct {
    Job *job;
    Composer *composer;
    unsigned leaf_level;
    int leaf_side;
    const Tree *source;
    Orientation orientation;
    uint64_t cut_x, cut_y; /* Modulo a square's side. */
    Memo turned, cuts, unions;
} Copy;

static LeafStates read_leaf(const Copy *copy, const Tree *tree, NodeId node)
{
    LeafStates cells = {{{0}}};
    if (copy->composer->has_states) {
        StateLeaf leaf = state_leaf_cells(tree, node);
        for (int y = 0; y < STATE_LEAF_SIDE; y++)
            memcpy(cells.rows[y], leaf.rows[y], STATE_LEAF_SIDE);
        return cells;
    }
    Leaf leaf = tree_leaf_cells(tree, node);
    for (int y = 0; y < LEAF_SIDE; y++)
        for (unsigned row = leaf.rows[y]; row; row &= row - 1)
            cells.rows[y][__builtin_ctz(row)] = 1;
    return cells;
}

static Status make_leaf(const Copy *copy, const LeafStates *cells, NodeId *node)
{
    TRY(job_poll(copy->job, 1000));
    if (copy->composer->has_states) {
        StateLeaf leaf;
        for (int y = 0; y < STATE_LEAF_SIDE; y++)
            memcpy(leaf.rows[y], cells->rows[y], STATE_LEAF_SIDE);
        return state_leaf(copy->job, copy->composer->tree, &leaf, node);
    }
    Leaf leaf = {{0}};
    for (int y = 0; y < LEAF_SIDE; y++)
        for (int x = 0; x < LEAF_SIDE; x++)
            leaf.rows[y] |= (uint16_t)(cells->rows[y][x] << x);
    return tree_leaf(copy->job, copy->composer->tree, &leaf, node);
}

static Status make_branch(const Copy *copy, unsigned level, const NodeId children[QUADRANTS],
                          NodeId *node)
{
    TRY(job_poll(copy->job, 50));
    return (copy->composer->has_states ? state_branch : tree_branch)(
        copy->job, copy->composer->tree, level, children, node);
}

static bool recall(const Memo *memo, NodeId node, unsigned variant, NodeId *result)
{
    Wide known = EMPTY_NODE;
    bool is_known = node == EMPTY_NODE || memo_find(memo, node, variant, &known);
    *result = (NodeId)known;
    return is_known;
}

/* Where a cell goes when a square, whose last row and column are `last`, is turned in place. */
static Point turn_within(Orientation orientation, int64_t last, Point cell)
{
    Point turned = orient(orientation, cell), far = orient(orientation, (Point){last, last});
    return (Point){turned.x - MIN(far.x, 0), turned.y - MIN(far.y, 0)};
}

static Status turn(Copy *copy, NodeId node, unsigned level, NodeId *turned)
{
    if (recall(&copy->turned, node, level, turned))
        return STATUS_OK;
    if (level == copy->leaf_level) {
        LeafStates from = read_leaf(copy, copy->source, node), to = {{{0}}};
        for (int y = 0; y < copy->leaf_side; y++) {
            for (int x = 0; x < copy->leaf_side; x++) {
                Point place = turn_within(copy->orientation, copy->leaf_side - 1, (Point){x, y});
                to.rows[place.y][place.x] = from.rows[y][x];
            }
        }
        TRY(make_leaf(copy, &to, turned));
    } else {
        NodeId children[QUADRANTS];
        for (unsigned quadrant = 0; quadrant < QUADRANTS; quadrant++) {
            Point place = turn_within(copy->orientation, 1, (Point){quadrant % 2, quadrant / 2});
            TRY(turn(copy, tree_child(copy->source, node, quadrant), level - 1,
                     &children[2 * place.y + place.x]));
        }
        TRY(make_branch(copy, level, children, turned));
    }
    return memo_add(copy->job, &copy->turned, node, level, *turned);
}

static Status cut_leaf(const Copy *copy, const NodeId block[QUADRANTS], NodeId *leaf)
{
    size_t side = (size_t)copy->leaf_side;
    uint8_t rows[2 * LEAF_SIDE][2 * LEAF_SIDE];
    for (unsigned quadrant = 0; quadrant < QUADRANTS; quadrant++) {
        LeafStates cells = read_leaf(copy, copy->composer->tree, block[quadrant]);
        for (size_t y = 0; y < side; y++)
            memcpy(&rows[quadrant / 2 * side + y][quadrant % 2 * side], cells.rows[y], side);
    }
    LeafStates cells = {{{0}}};
    for (size_t y = 0; y < side; y++)
        memcpy(cells.rows[y], &rows[copy->cut_y % side + y][copy->cut_x % side], side);
    return make_leaf(copy, &cells, leaf);
}

/* The square of their own level that lies at the copy's offset within these four nodes. */
static Status cut(Copy *copy, const NodeId block[QUADRANTS], unsigned level, NodeId *square)
{
    NodeId key = EMPTY_NODE;
    TRY(make_branch(copy, level + 1, block, &key));
    if (recall(&copy->cuts, key, level, square))
        return STATUS_OK;
    if (level == copy->leaf_level) {
        TRY(cut_leaf(copy, block, square));
        return memo_add(copy->job, &copy->cuts, key, level, *square);
    }
    NodeId children[QUADRANTS];
    for (unsigned quadrant = 0; quadrant < QUADRANTS; quadrant++) {
        NodeId inner[QUADRANTS];
        for (unsigned i = 0; i < QUADRANTS; i++) {
            /* Among the block's four by four children. */
            unsigned x = (copy->cut_x >> (level - 1) & 1) + quadrant % 2 + i % 2;
            unsigned y = (copy->cut_y >> (level - 1) & 1) + quadrant / 2 + i / 2;
            inner[i] =
                tree_child(copy->composer->tree, block[y / 2 * 2 + x / 2], y % 2 * 2 + x % 2);
        }
        TRY(cut(copy, inner, level - 1, &children[quadrant]));
    }
    TRY(make_branch(copy, level, children, square));
    return memo_add(copy->job, &copy->cuts, key, level, *square);
}

static Status unite_leaves(const Copy *copy, Square square, NodeId other, NodeId *both)
{
    const Tree *tree = copy->composer->tree;
    LeafStates cells = read_leaf(copy, tree, square.node), added = read_leaf(copy, tree, other);
    for (int y = 0; y < copy->leaf_side; y++) {
        for (int x = 0; x < copy->leaf_side; x++) {
            uint8_t held = cells.rows[y][x], state = added.rows[y][x];
            if (held && state && held != state)
                return state_refuse_two(copy->job, (Point){square.x + x, square.y + y}, held,
                                        state);
            cells.rows[y][x] |= state;
        }
    }
    return make_leaf(copy, &cells, both);
}

static Status unite(Copy *copy, Square square, NodeId other, NodeId *both)
{
    *both = MAX(square.node, other);
    if (square.node == EMPTY_NODE || other == EMPTY_NODE || square.node == other)
        return STATUS_OK;
    if (square.level == copy->leaf_level)
        return unite_leaves(copy, square, other, both);
    if (recall(&copy->unions, square.node, other, both))
        return STATUS_OK;
    const Tree *tree = copy->composer->tree;
    NodeId children[QUADRANTS];
    for (unsigned quadrant = 0; quadrant < QUADRANTS; quadrant++)
        TRY(unite(copy, square_child(tree, square, quadrant), tree_child(tree, other, quadrant),
                  &children[quadrant]));
    TRY(make_branch(copy, square.level, children, both));
    return memo_add(copy->job, &copy->unions, square.node, other, *both);
}

static Status unite_within(Copy *copy, Square outer, Square added, NodeId *both)
{
    if (outer.level == added.level)
        return unite(copy, outer, added.node, both);
    NodeId children[QUADRANTS];
    for (unsigned quadrant = 0; quadrant < QUADRANTS; quadrant++) {
        Square child = square_child(copy->composer->tree, outer, quadrant);
        children[quadrant] = child.node;
        if (square_touches(child, square_box(added)))
            TRY(unite_within(copy, child, added, &children[quadrant]));
    }
    return make_branch(copy, outer.level, children, both);
}

/* Adds a square of the plane's grid. The root grows until one of its quadrants holds it. */
static Status add_square(Copy *copy, Square added)
{
    Composer *composer = copy->composer;
    for (;; composer->level++) {
        Square root = square_at_centre(composer->root, composer->level);
        if (root.level == PLANE_LEVEL ||
            (root.level > added.level && square_touches(root, square_box(added))))
            return unite_within(copy, root, added, &composer->root);
        unsigned stored_level = root.level + LEAF_LEVEL - copy->leaf_level;
        TRY(tree_surround(copy->job, composer->tree, stored_level, &composer->root));
    }
}

static Status add_root(Copy *copy, Square root, Rect bounds, Point corner)
{
    NodeId turned = EMPTY_NODE;
    TRY(turn(copy, root.node, root.level, &turned));
    Box box = box_of(bounds);
    uint64_t side = UINT64_C(1) << root.level;
    Point first = turn_within(copy->orientation, (int64_t)(side - 1),
                              (Point){box.left - root.x, box.top - root.y});
    Point last = turn_within(copy->orientation, (int64_t)(side - 1),
                             (Point){box.right - root.x, box.bottom - root.y});
    /* From the turned root's top-left to the plane's, modulo 2^64. */
    Square plane = square_at_centre(EMPTY_NODE, PLANE_LEVEL);
    uint64_t back_x = (uint64_t)(plane.x - corner.x) + (uint64_t)MIN(first.x, last.x);
    uint64_t back_y = (uint64_t)(plane.y - corner.y) + (uint64_t)MIN(first.y, last.y);
    copy->cut_x = back_x % side;
    copy->cut_y = back_y % side;
    for (unsigned quadrant = 0; quadrant < QUADRANTS; quadrant++) {
        NodeId block[QUADRANTS] = {EMPTY_NODE}, square = EMPTY_NODE;
        block[quadrant] = turned;
        TRY(cut(copy, block, root.level, &square));
        uint64_t x = (uint64_t)plane.x - back_x + copy->cut_x - quadrant % 2 * side;
        uint64_t y = (uint64_t)plane.y - back_y + copy->cut_y - quadrant / 2 * side;
        if (square != EMPTY_NODE)
            TRY(add_square(copy, (Square){square, root.level, (int64_t)x, (int64_t)y}));
    }
    return STATUS_OK;
}

static Status add_tree(Job *job, Composer *composer, const Cells *cells, Orientation orientation,
                       Rect bounds, Point corner)
{
    unsigned leaf_level = composer->has_states ? STATE_LEAF_LEVEL : LEAF_LEVEL;
    Copy copy = {
        job, composer, leaf_level, 1 << leaf_level, cells_store(cells), .orientation = orientation};
    Status status = add_root(&copy, square_of_any_root(cells), bounds, corner);
    memo_free(job, &copy.turned);
    memo_free(job, &copy.cuts);
    memo_free(job, &copy.unions);
    return status;
}

static Status open_store(Job *job, Composer *composer)
{
    composer->level = MAX(composer->level, (unsigned)LEAST_BRANCH_LEVEL);
    return composer->tree ? STATUS_OK : tree_create(job, &composer->tree);
}

Status composer_add(Job *job, Composer *composer, const Cells *cells, Orientation orientation,
                    Point corner)
{
    Rect bounds;
    TRY(cells_bounds(job, cells, &bounds));
    if (rect_is_empty(bounds))
        return STATUS_OK;
    Point span = orient(orientation, (Point){bounds.width - 1, bounds.height - 1});
    if (!coordinate_fits((Wide)corner.x + MAX(span.x, -span.x)) ||
        !coordinate_fits((Wide)corner.y + MAX(span.y, -span.y)))
        return cells_refuse_far_cell(job);
    TRY(open_store(job, composer));
    if (composer->has_states ? cells->states.tree : cells->tree)
        return add_tree(job, composer, cells, orientation, bounds, corner);

    Cells tree;
    TRY(composer->has_states ? cells_copy_with_states(job, cells, bounds, (Point){0}, &tree)
                             : cells_copy_without_states(job, cells, bounds, &tree));
    Status status = add_tree(job, composer, &tree, orientation, bounds, corner);
    cells_free(job, &tree);
    return status;
}

Status composer_finish(Job *job, Composer *composer, Cells *cells)
{
    *cells = (Cells){0};
    TRY(open_store(job, composer));
    Tree *tree = composer->tree;
    composer->tree = NULL;
    return composer->has_states
               ? state_cells_from_tree(job, tree, composer->root, composer->level, &cells->states)
               : cells_from_tree(job, tree, composer->root, composer->level, cells);
}

void composer_free(Job *job, Composer *composer)
{
    if (composer->tree)
        tree_free(job, composer->tree);
    *composer = (Composer){0};
}

Status cells_move_to(Job *job, Cells *cells, Point corner)
{
    Composer composer = {.has_states = cells_have_states(cells)};
    Cells moved;
    Status status = composer_add(job, &composer, cells, (Orientation){1, 0, 0, 1}, corner);
    if (status == STATUS_OK)
        status = composer_finish(job, &composer, &moved);
    composer_free(job, &composer);
    TRY(status);
    cells_free(job, cells);
    *cells = moved;
    return STATUS_OK;
}
