/*
 * Placing a copy of a tree without expanding it.
 *
 * A moved copy does not line up with the squares of the tree that it is laid on. Each of those
 * squares overlaps two by two of the copy's nodes of its own level, at an offset that is the same
 * throughout the level. So those four nodes decide what the square becomes, together with the node
 * that it held before and how the window cuts it. The recursion is memoised on just that, and its
 * cost follows the distinct nodes.
 *
 * The original is never turned as a whole. The children of its branches are taken in another order,
 * and its leaves are turned as they are reached.
 */
#include "core/life/cells/placer.h"

#include "core/base/key_table.h"
#include "core/life/cells/square.h"

enum { WORK_A_SQUARE = 150, WORK_A_LEAF = 500 };

typedef struct {
    const Cells *from;
    Tree *to;
    Box window;
    Orientation orientation;
    unsigned unturned[QUADRANTS]; /* For each quadrant of a turned branch, the one that it was. */
    Wide left, top;               /* Of the copy's root, which may overhang the plane. */
    Box covered;                  /* The part of the window that the copy's root covers. */
    /* Modulo a square's side, where it starts within the first of the four that it overlaps. */
    uint64_t offset_x, offset_y;
    KeyTable memo;
} Placer;

static Status paste_leaf(Job *job, const Placer *placer, const NodeId four[QUADRANTS], Square onto,
                         NodeId *pasted)
{
    LeafFormat format = placer->to->format;
    Leaf turned[QUADRANTS];
    for (unsigned i = 0; i < QUADRANTS; i++) {
        Leaf source = tree_leaf_cells(placer->from->tree, four[i]);
        turned[i] = leaf_turned(format, &source, placer->orientation);
    }
    unsigned side = leaf_side(format);
    Leaf added = leaf_across(format, turned, placer->offset_x % side, placer->offset_y % side);
    if (square_cuts(onto, placer->window))
        added = leaf_cropped(format, &added, square_part_in(onto, placer->window));
    Leaf leaf = tree_leaf_cells(placer->to, onto.node);
    TRY(leaf_merge(job, format, &leaf, (Point){onto.x, onto.y}, &added));
    TRY(job_poll(job, WORK_A_LEAF));
    return tree_leaf(job, placer->to, &leaf, pasted);
}

static Status paste(Job *job, Placer *placer, const NodeId four[QUADRANTS], Square onto,
                    NodeId *pasted);

static Status paste_branch(Job *job, Placer *placer, const NodeId four[QUADRANTS], Square onto,
                           NodeId *pasted)
{
    unsigned left = placer->offset_x >> (onto.level - 1) & 1;
    unsigned top = placer->offset_y >> (onto.level - 1) & 1;
    NodeId children[QUADRANTS];
    for (unsigned quadrant = 0; quadrant < QUADRANTS; quadrant++) {
        NodeId below[QUADRANTS];
        for (unsigned i = 0; i < QUADRANTS; i++) {
            /* Among the four by four children of the four nodes. */
            unsigned x = left + quadrant % 2 + i % 2, y = top + quadrant / 2 + i / 2;
            below[i] = tree_child(placer->from->tree, four[y / 2 * 2 + x / 2],
                                  placer->unturned[y % 2 * 2 + x % 2]);
        }
        TRY(paste(job, placer, below, square_child(placer->to, onto, quadrant),
                  &children[quadrant]));
    }
    return tree_branch(job, placer->to, onto.level, children, pasted);
}

/* Adds to a square what it overlaps of two by two nodes of the copy. */
static Status paste(Job *job, Placer *placer, const NodeId four[QUADRANTS], Square onto,
                    NodeId *pasted)
{
    *pasted = onto.node;
    if (all_empty(four) || !square_touches(onto, placer->window))
        return STATUS_OK;
    if (onto.level == placer->to->leaf_level)
        return paste_leaf(job, placer, four, onto, pasted);
    uint32_t words[] = {four[NW], four[NE],  four[SW],
                        four[SE], onto.node, square_cuts(onto, placer->window)};
    Text key = {(const char *)words, sizeof words};
    size_t entry = key_table_find(&placer->memo, key);
    if (entry != NO_ENTRY) {
        *pasted = *(NodeId *)key_table_value(&placer->memo, entry);
        return STATUS_OK;
    }
    TRY(paste_branch(job, placer, four, onto, pasted));
    TRY(key_table_add(job, &placer->memo, key, sizeof *pasted));
    *(NodeId *)key_table_value(&placer->memo, placer->memo.count - 1) = *pasted;
    return job_poll(job, WORK_A_SQUARE);
}

/* Goes down to the squares as large as the copy's root that it overlaps: four at most. */
static Status paste_root(Job *job, Placer *placer, Square onto, NodeId *pasted)
{
    *pasted = onto.node;
    if (!square_touches(onto, placer->covered))
        return STATUS_OK;
    if (onto.level == placer->from->level) {
        NodeId four[QUADRANTS] = {EMPTY_NODE};
        four[2 * (onto.y < placer->top) + (onto.x < placer->left)] = placer->from->root;
        return paste(job, placer, four, onto, pasted);
    }
    NodeId children[QUADRANTS];
    for (unsigned quadrant = 0; quadrant < QUADRANTS; quadrant++)
        TRY(paste_root(job, placer, square_child(placer->to, onto, quadrant), &children[quadrant]));
    return tree_branch(job, placer->to, onto.level, children, pasted);
}

/* Where a box lies once the plane has been turned about the origin. */
static Box turned_box(Orientation orientation, Box box)
{
    Point a = orient(orientation, (Point){box.left, box.top});
    Point b = orient(orientation, (Point){box.right, box.bottom});
    return (Box){MIN(a.x, b.x), MIN(a.y, b.y), MAX(a.x, b.x), MAX(a.y, b.y)};
}

static int64_t clamp_to_int64(Wide value)
{
    return (int64_t)MAX(MIN(value, INT64_MAX), INT64_MIN);
}

static Placer placer_start(Tree *to, const Cells *from, Rect frame, Placement placement,
                           Rect window)
{
    Orientation orientation = placement.orientation;
    Placer placer = {.from = from, .to = to, .window = box_of(window), .orientation = orientation};
    for (unsigned quadrant = 0; quadrant < QUADRANTS; quadrant++) {
        Point place = orient_in_square(orientation, 1, (Point){quadrant % 2, quadrant / 2});
        placer.unturned[2 * place.y + place.x] = quadrant;
    }
    Box root = turned_box(orientation, square_box(square_of_root(from)));
    Box turned_frame = turned_box(orientation, box_of(frame));
    Wide shift_x = (Wide)placement.corner.x - turned_frame.left;
    Wide shift_y = (Wide)placement.corner.y - turned_frame.top;
    placer.left = root.left + shift_x;
    placer.top = root.top + shift_y;
    Box moved = {clamp_to_int64(placer.left), clamp_to_int64(placer.top),
                 clamp_to_int64(root.right + shift_x), clamp_to_int64(root.bottom + shift_y)};
    placer.covered = box_intersection(moved, placer.window);
    Square plane = square_at_centre(EMPTY_NODE, PLANE_LEVEL);
    placer.offset_x = (uint64_t)(plane.x - placer.left);
    placer.offset_y = (uint64_t)(plane.y - placer.top);
    return placer;
}

/* Both are trees of one format. */
static Status place_tree(Job *job, Cells *onto, const Cells *cells, Rect frame, Placement placement,
                         Rect window)
{
    Placer placer = placer_start(onto->tree, cells, frame, placement, window);
    if (box_is_empty(placer.covered))
        return STATUS_OK;
    /*
     * A root is centred, so unless it is the largest, only its children line up with the squares of
     * the plane.
     */
    unsigned least = MIN(MAX(onto->level, cells->level + 1), (unsigned)PLANE_LEVEL);
    unsigned top_level = level_that_covers(least, placer.covered);
    NodeId root = onto->root;
    for (unsigned level = onto->level; level < top_level; level++)
        TRY(tree_surround(job, onto->tree, level, &root));
    Status status = paste_root(job, &placer, square_at_centre(root, top_level), &root);
    key_table_free(job, &placer.memo);
    TRY(status);
    return cells_set_root(job, onto, root, top_level);
}

Status cells_place(Job *job, Cells *onto, const Cells *cells, Placement placement)
{
    Rect bounds;
    TRY(cells_bounds(job, cells, &bounds));
    if (rect_is_empty(bounds))
        return STATUS_OK;
    Rect turned = rect_of(turned_box(placement.orientation, box_of(bounds)));
    Point corner = placement.corner;
    if (!coordinate_fits(corner.x) || !coordinate_fits((Wide)corner.x + turned.width - 1) ||
        !coordinate_fits(corner.y) || !coordinate_fits((Wide)corner.y + turned.height - 1))
        return cells_refuse_far_cell(job);
    if (cells->tree && cells->tree->format == onto->tree->format)
        return place_tree(job, onto, cells, bounds, placement, WHOLE_PLANE);

    Cells converted;
    TRY(cells_crop_as(job, cells, bounds, onto->tree->format, &converted));
    Status status = place_tree(job, onto, &converted, bounds, placement, WHOLE_PLANE);
    cells_free(job, &converted);
    return status;
}

Status cells_place_copies(Job *job, const Cells *cells, Rect frame, const Placement *placements,
                          size_t count, Rect window, Cells *copies)
{
    Status status = cells_create(job, cells_format(cells), copies);
    for (size_t i = 0; i < count && status == STATUS_OK; i++)
        status = place_tree(job, copies, cells, frame, placements[i], window);
    if (status != STATUS_OK)
        cells_free(job, copies);
    return status;
}

Status cells_move_to(Job *job, Cells *cells, Point corner)
{
    Cells moved;
    TRY(cells_create(job, cells_format(cells), &moved));
    Status status = cells_place(job, &moved, cells, (Placement){UPRIGHT, corner});
    if (status != STATUS_OK) {
        cells_free(job, &moved);
        return status;
    }
    cells_free(job, cells);
    *cells = moved;
    return STATUS_OK;
}
