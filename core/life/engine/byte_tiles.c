/*
 * A cell can change only if one within its range has just changed. So each tile keeps a box around
 * the cells that are due, and a generation has two passes. The first advances each such box into
 * its tile's spare cells, and finds the box around what changed. The second swaps the spare cells
 * in, and makes due all within range of those changes.
 *
 * A box is advanced from a window: a copy of it with a margin, gathered from the tiles around. The
 * edges of a grid matter only where a window is gathered and where cells are made due, and both see
 * past an edge through surface_visit_pieces(). That serves every surface, since on each of them two
 * cells are neighbours of one another or not at all.
 */
#include "core/life/engine/byte_tiles.h"

#include "core/base/word.h"

typedef struct ByteTile ByteTile;
struct ByteTile {
    Point corner;
    uint8_t *cells, *spare; /* A byte each. They differ only where the tile last changed. */
    uint8_t *checkpoint;    /* Its cells when the search for a cycle last began. NULL for zeros. */
    Box due;                /* Around the cells that may change next. Empty while it sleeps. */
    Box changed;
    ByteTile *next_due, *next_changed;
};

/* The tiles, found by place. Where there is no tile, all cells are 0. */
typedef struct {
    unsigned level; /* A tile's side is 2 to this power. */
    Point phase;    /* Every tile's corner lies a whole number of sides from this point. */
    ByteTile **slots;
    size_t size, count; /* At most half of the slots have a tile. */
} ByteTileMap;

static inline int64_t tile_side(const ByteTileMap *map)
{
    return INT64_C(1) << map->level;
}

static inline size_t tile_area(const ByteTileMap *map)
{
    return (size_t)1 << 2 * map->level;
}

static inline Point tile_corner(const ByteTileMap *map, int64_t x, int64_t y)
{
    int64_t mask = -tile_side(map);
    return (Point){((x - map->phase.x) & mask) + map->phase.x,
                   ((y - map->phase.y) & mask) + map->phase.y};
}

static inline Box tile_box(const ByteTileMap *map, Point corner)
{
    int64_t last = tile_side(map) - 1;
    return (Box){corner.x, corner.y, corner.x + last, corner.y + last};
}

/* Where a cell of a tile lies among its bytes. */
static inline size_t tile_offset(const ByteTileMap *map, const ByteTile *tile, int64_t x, int64_t y)
{
    return (size_t)(((y - tile->corner.y) << map->level) + (x - tile->corner.x));
}

/* The slot of the tile with this corner, or the free one for it. The map must have slots. */
static inline ByteTile **tile_slot(const ByteTileMap *map, Point corner)
{
    uint64_t hash = (uint64_t)(corner.x >> map->level) * 0xD6E8FEB86659FD93 ^ (uintptr_t)map;
    hash = ((hash ^ hash >> 32) + (uint64_t)(corner.y >> map->level)) * 0x9E3779B97F4A7C15;
    for (size_t place = hash >> 32;; place++) {
        ByteTile **slot = &map->slots[place & (map->size - 1)];
        if (!*slot || ((*slot)->corner.x == corner.x && (*slot)->corner.y == corner.y))
            return slot;
    }
}

enum { FIRST_SIZE = 64, WORK_PER_SLOT = 10 };
/* How many bytes of a tile make a unit of work, when it is cleared or scanned, and at a checkpoint.
 */
enum { BYTES_PER_UNIT_OF_WORK = 8, CHECKPOINT_BYTES_PER_UNIT = 16 };

/* A tile's two sets of cells follow it in one allocation, which a step may read past their ends. */
enum { HEADER_BYTES = (sizeof(ByteTile) + JOB_ALIGNMENT - 1) / JOB_ALIGNMENT * JOB_ALIGNMENT };

static bool is_needed(const ByteTileMap *map, const ByteTile *tile)
{
    return tile->checkpoint || !box_is_empty(tile->due) || tile->cells[0] ||
           memcmp(tile->cells, tile->cells + 1, tile_area(map) - 1) != 0;
}

/* Moves the tiles to new slots. If the job stops, it still moves the rest, so that none leaks. */
static Status rehash(Job *job, ByteTileMap *map, size_t size, bool prunes)
{
    ByteTile **slots = job_alloc_zeroed(job, size, sizeof(ByteTile *)), **old = map->slots;
    if (!slots)
        return STATUS_NO_MEMORY;
    size_t old_size = map->size;
    map->slots = slots;
    map->size = size;
    Status status = STATUS_OK;
    for (size_t i = 0; i < old_size; i++) {
        if (!old[i])
            continue;
        if (prunes && status == STATUS_OK) {
            status = job_poll(job, tile_area(map) / BYTES_PER_UNIT_OF_WORK);
            if (!is_needed(map, old[i])) {
                job_free(job, old[i]);
                map->count--;
                continue;
            }
        }
        *tile_slot(map, old[i]->corner) = old[i];
    }
    job_free(job, old);
    return status == STATUS_OK ? job_poll(job, old_size * WORK_PER_SLOT) : status;
}

/* Frees the tiles that are empty and asleep, and have no checkpoint. */
static Status prune_tiles(Job *job, ByteTileMap *map)
{
    return map->count ? rehash(job, map, map->size, true) : STATUS_OK;
}

/* Finds the tile with this corner, or adds one that is empty and asleep. */
static Status get_tile(Job *job, ByteTileMap *map, Point corner, ByteTile **tile)
{
    if (2 * map->count == map->size)
        TRY(rehash(job, map, MAX(2 * map->size, (size_t)FIRST_SIZE), false));
    ByteTile **slot = tile_slot(map, corner);
    *tile = *slot;
    if (*tile)
        return STATUS_OK;
    size_t area = tile_area(map);
    ByteTile *made = job_alloc_zeroed(job, 1, HEADER_BYTES + 2 * area + BLOCK_SLACK);
    if (!made)
        return STATUS_NO_MEMORY;
    uint8_t *cells = (uint8_t *)made + HEADER_BYTES;
    *made = (ByteTile){.corner = corner, .cells = cells, .spare = cells + area, .due = NO_CELLS};
    *tile = *slot = made;
    map->count++;
    return job_poll(job, area / BYTES_PER_UNIT_OF_WORK);
}

static void free_tiles(Job *job, ByteTileMap *map)
{
    for (size_t i = 0; i < map->size; i++) {
        if (map->slots[i])
            job_free(job, map->slots[i]->checkpoint);
        job_free(job, map->slots[i]);
    }
    job_free(job, map->slots);
}

/*
 * Brent's search for a generation at which tiles repeat. Their cells are copied as a checkpoint at
 * each power of two. A cell that differed from it last time mostly still does, so most
 * comparisons end at their first word.
 */
typedef struct {
    uint64_t age, checkpoint_age;
    uint64_t period; /* Once it is found. */
    Point witness;   /* The corner of the tile that differed last. */
    size_t witness_offset;
} CycleSearch;

/* A shorter run is not worth the memory. */
enum { FIRST_CHECKPOINT = 1 << 12 };

static Status set_checkpoint(Job *job, ByteTileMap *map)
{
    size_t area = tile_area(map);
    for (size_t i = 0; i < map->size; i++)
        if (map->slots[i]) {
            job_free(job, map->slots[i]->checkpoint);
            map->slots[i]->checkpoint = NULL;
        }
    TRY(prune_tiles(job, map));
    for (size_t i = 0; i < map->size; i++) {
        ByteTile *tile = map->slots[i];
        if (!tile)
            continue;
        tile->checkpoint = job_alloc(job, 1, area);
        if (!tile->checkpoint)
            return STATUS_NO_MEMORY;
        memcpy(tile->checkpoint, tile->cells, area);
        TRY(job_poll(job, area / CHECKPOINT_BYTES_PER_UNIT));
    }
    return STATUS_OK;
}

static uint64_t change_at(const ByteTile *tile, size_t offset)
{
    return load_word(tile->cells + offset) ^
           (tile->checkpoint ? load_word(tile->checkpoint + offset) : 0);
}

/* Looks for a word that differs from the checkpoint, starting at the one that did last time. */
static Status find_witness(Job *job, CycleSearch *search, const ByteTileMap *map, bool *found)
{
    size_t area = tile_area(map);
    size_t first = (size_t)(tile_slot(map, search->witness) - map->slots);
    for (size_t i = 0; i < map->size; i++) {
        const ByteTile *tile = map->slots[(first + i) & (map->size - 1)];
        if (!tile)
            continue;
        for (size_t done = 0; done < area; done += sizeof(uint64_t)) {
            size_t offset = (search->witness_offset + done) & (area - 1);
            *found = change_at(tile, offset);
            if (*found) {
                search->witness = tile->corner;
                search->witness_offset = offset;
                return STATUS_OK;
            }
        }
        TRY(job_poll(job, area / CHECKPOINT_BYTES_PER_UNIT));
    }
    return STATUS_OK;
}

/* Call it after each generation. */
static Status cycle_search_look(Job *job, CycleSearch *search, ByteTileMap *map)
{
    if (search->period || ++search->age < FIRST_CHECKPOINT)
        return STATUS_OK;
    if (!(search->age & (search->age - 1))) {
        search->checkpoint_age = search->age;
        return set_checkpoint(job, map);
    }
    bool differs = false;
    TRY(find_witness(job, search, map, &differs));
    if (!differs)
        search->period = search->age - search->checkpoint_age;
    return STATUS_OK;
}

/* Stepping the tiles */

enum { WORK_PER_BOX = 120, WORK_PER_ROW = 3, LEAST_PRUNED = 8 };

struct ByteTiles {
    const ByteKernel *kernel;
    const Surface *surface;
    Box grid;
    ByteTileMap map;
    ByteTile *due; /* The first of a list. */
    size_t kept;   /* Tiles that the last pruning left. */
    CycleSearch search;
    uint64_t work;

    uint8_t *window;
    size_t window_stride;
    Point window_corner;
};

static Status make_due(Job *job, ByteTiles *tiles, Box box)
{
    ByteTileMap *map = &tiles->map;
    Point first = tile_corner(map, box.left, box.top);
    for (int64_t y = first.y; y <= box.bottom; y += tile_side(map))
        for (int64_t x = first.x; x <= box.right; x += tile_side(map)) {
            ByteTile *tile = NULL;
            TRY(get_tile(job, map, (Point){x, y}, &tile));
            if (box_is_empty(tile->due)) {
                tile->next_due = tiles->due;
                tiles->due = tile;
            }
            tile->due = box_around(tile->due, box_intersection(box, tile_box(map, tile->corner)));
        }
    return STATUS_OK;
}

static Status make_piece_due(Job *job, void *tiles, const SurfacePiece *piece)
{
    return make_due(job, tiles, piece->source);
}

static Status spread_change(Job *job, ByteTiles *tiles, Box changed)
{
    return surface_visit_pieces(job, tiles->surface, box_with_margin(changed, tiles->kernel->range),
                                make_piece_due, tiles);
}

static uint8_t *window_at(const ByteTiles *tiles, int64_t x, int64_t y)
{
    return tiles->window + BLOCK_SLACK +
           (size_t)(y - tiles->window_corner.y) * tiles->window_stride +
           (x - tiles->window_corner.x);
}

typedef struct {
    uint8_t *to;
    const uint8_t *from;
    size_t to_stride, from_stride, width, height;
} RowCopy;

/* Two moves of a fixed size, which may overlap, are quicker than a call. */
static inline bool copy_rows_in_halves(RowCopy copy, size_t half)
{
    if (copy.width < half || copy.width > 2 * half)
        return false;
    for (; copy.height; copy.height--, copy.to += copy.to_stride, copy.from += copy.from_stride) {
        memcpy(copy.to, copy.from, half);
        memcpy(copy.to + copy.width - half, copy.from + copy.width - half, half);
    }
    return true;
}

static void copy_rows(RowCopy copy)
{
    if (copy_rows_in_halves(copy, 1) || copy_rows_in_halves(copy, 32) ||
        copy_rows_in_halves(copy, 16) || copy_rows_in_halves(copy, 8) ||
        copy_rows_in_halves(copy, 4) || copy_rows_in_halves(copy, 2))
        return;
    for (size_t y = 0; y < copy.height; y++)
        memcpy(copy.to + y * copy.to_stride, copy.from + y * copy.from_stride, copy.width);
}

static void copy_to_window(const ByteTiles *tiles, Box box, const uint8_t *from, size_t stride)
{
    copy_rows((RowCopy){window_at(tiles, box.left, box.top), from, tiles->window_stride, stride,
                        box_width(box), box_height(box)});
}

static void clear_window(const ByteTiles *tiles, Box box)
{
    static const uint8_t zeros[(1 << BLOCK_LEVEL_MAX) + 2 * RANGE_MAX];
    copy_to_window(tiles, box, zeros, 0);
}

static void gather_straight(const ByteTiles *tiles, Box at, Box source)
{
    const ByteTileMap *map = &tiles->map;
    Point first = tile_corner(map, source.left, source.top);
    int64_t dx = at.left - source.left, dy = at.top - source.top, side = tile_side(map);
    for (int64_t y = first.y; y <= source.bottom; y += side)
        for (int64_t x = first.x; x <= source.right; x += side) {
            const ByteTile *tile = *tile_slot(map, (Point){x, y});
            Box part = box_intersection(source, tile_box(map, (Point){x, y}));
            Box to = {part.left + dx, part.top + dy, part.right + dx, part.bottom + dy};
            if (tile)
                copy_to_window(tiles, to, tile->cells + tile_offset(map, tile, part.left, part.top),
                               (size_t)side);
            else
                clear_window(tiles, to);
        }
}

static Status gather_piece(Job *job, void *context, const SurfacePiece *piece)
{
    (void)job;
    const ByteTiles *tiles = context;
    if (piece->is_straight) {
        gather_straight(tiles, piece->at, piece->source);
        return STATUS_OK;
    }
    const ByteTileMap *map = &tiles->map;
    Point from = piece->first;
    for (int64_t y = piece->at.top; y <= piece->at.bottom; y++)
        for (int64_t x = piece->at.left; x <= piece->at.right; x++) {
            const ByteTile *tile = *tile_slot(map, tile_corner(map, from.x, from.y));
            *window_at(tiles, x, y) =
                tile ? tile->cells[tile_offset(map, tile, from.x, from.y)] : 0;
            from = (Point){from.x + piece->step.x, from.y + piece->step.y};
        }
    return STATUS_OK;
}

static Status gather_window(Job *job, ByteTiles *tiles, Box window)
{
    tiles->window_corner = (Point){window.left, window.top};
    /* What lies past a dead edge, or past all coordinates, makes no piece. */
    Box shown = tiles->surface->topology == TOPOLOGY_BOUNDED ? tiles->grid : box_of(WHOLE_PLANE);
    if (!box_holds(shown, window))
        clear_window(tiles, window);
    return surface_visit_pieces(job, tiles->surface, window, gather_piece, tiles);
}

/* Which bytes differ between a tile's two sets of cells, in a column that is a word wide. */
static uint64_t column_change(const ByteTile *tile, size_t start, size_t end, size_t stride)
{
    uint64_t change = 0;
    for (size_t at = start; at < end; at += stride)
        change |= load_word(tile->cells + at) ^ load_word(tile->spare + at);
    return change;
}

static bool row_changed(const ByteTile *tile, size_t start, size_t width)
{
    return column_change(tile, start, start + width, sizeof(uint64_t));
}

/* The box around the cells that differ from the spare ones, which all lie in the given box. */
static Box find_change(const ByteTileMap *map, const ByteTile *tile, Box box)
{
    enum { WORD = sizeof(uint64_t) };
    size_t side = (size_t)tile_side(map);
    size_t left = (size_t)(box.left - tile->corner.x) / WORD * WORD;
    size_t right = (size_t)(box.right - tile->corner.x) / WORD * WORD;
    size_t top = (size_t)(box.top - tile->corner.y) * side, end = top + box_height(box) * side;
    while (top < end && !row_changed(tile, top + left, right - left + WORD))
        top += side;
    if (top == end)
        return NO_CELLS;
    while (!row_changed(tile, end - side + left, right - left + WORD))
        end -= side;
    uint64_t first = column_change(tile, top + left, end, side);
    while (!first)
        first = column_change(tile, top + (left += WORD), end, side);
    uint64_t last = left == right ? first : column_change(tile, top + right, end, side);
    while (!last)
        last = column_change(tile, top + (right -= WORD), end, side);
    return (Box){tile->corner.x + (int64_t)left + __builtin_ctzll(first) / 8,
                 tile->corner.y + (int64_t)(top >> map->level),
                 tile->corner.x + (int64_t)right + WORD - 1 - __builtin_clzll(last) / 8,
                 tile->corner.y + (int64_t)(end >> map->level) - 1};
}

static Status step_tile(Job *job, ByteTiles *tiles, ByteTile *tile)
{
    const ByteKernel *kernel = tiles->kernel;
    const ByteTileMap *map = &tiles->map;
    Box box = tile->due, window = box_with_margin(box, kernel->range);
    size_t offset = tile_offset(map, tile, box.left, box.top);
    size_t side = (size_t)tile_side(map);
    Block block = {tile->cells + offset, side,           tile->spare + offset, side,
                   box_width(box),       box_height(box)};
    if (!box_holds(box_intersection(tile_box(map, tile->corner), tiles->grid), window)) {
        TRY(gather_window(job, tiles, window));
        block.cells = window_at(tiles, box.left, box.top);
        block.stride = tiles->window_stride;
    }
    TRY(byte_kernel_step(job, kernel, &block));
    tile->changed = find_change(map, tile, box);

    uint64_t work = WORK_PER_BOX + WORK_PER_ROW * block.height +
                    byte_kernel_work(kernel, block.width, block.height);
    tiles->work += work;
    return job_poll(job, work);
}

static Status step_generation(Job *job, ByteTiles *tiles)
{
    ByteTile *changed = NULL;
    for (ByteTile *tile = tiles->due; tile; tile = tile->next_due) {
        TRY(step_tile(job, tiles, tile));
        tile->due = NO_CELLS;
        if (!box_is_empty(tile->changed)) {
            tile->next_changed = changed;
            changed = tile;
        }
    }
    tiles->due = NULL;
    for (ByteTile *tile = changed; tile; tile = tile->next_changed) {
        uint8_t *next = tile->spare;
        tile->spare = tile->cells;
        tile->cells = next;
        TRY(spread_change(job, tiles, tile->changed));
        TRY(job_poll(job, WORK_PER_BOX));
    }
    if (tiles->map.count >= MAX(2 * tiles->kept, (size_t)LEAST_PRUNED)) {
        TRY(prune_tiles(job, &tiles->map));
        tiles->kept = tiles->map.count;
    }
    return cycle_search_look(job, &tiles->search, &tiles->map);
}

Status byte_tiles_advance(Job *job, ByteTiles *tiles, uint64_t generations, uint64_t work_limit,
                          TilesSlice *slice)
{
    uint64_t left = generations;
    tiles->work = 0;
    do {
        if (!tiles->due || tiles->search.period)
            left = tiles->due ? left % tiles->search.period : 0;
        if (!left)
            break;
        TRY(step_generation(job, tiles));
        left--;
    } while (tiles->work < work_limit);
    *slice = (TilesSlice){
        .generations = generations - left, .work = tiles->work, .tiles = tiles->map.count};
    return STATUS_OK;
}

static Status add_tiles_under(Job *job, void *context, Point corner, NodeId node)
{
    (void)node;
    ByteTiles *tiles = context;
    Box square = box_intersection(tile_box(&tiles->map, corner), tiles->grid);
    return make_due(job, tiles, square);
}

/* A tree or a grid may stand for far more cells than there is memory. */
static Status check_size(Job *job, const ByteTiles *tiles, const Cells *cells)
{
    Wide count = 0;
    TRY(cells_count_squares(job, cells, tiles->map.level, &count));
    if (rule_has_b0(&tiles->kernel->rule))
        count = (Wide)box_width(tiles->grid) * box_height(tiles->grid) >> 2 * tiles->map.level;
    size_t room = (job->memory_limit - job->memory_used) / (2 * tile_area(&tiles->map));
    return count > room ? job_out_of_memory(job) : STATUS_OK;
}

/* It borrows the list of due tiles for those to fill, and then makes due what their cells reach. */
static Status load(Job *job, ByteTiles *tiles, const Cells *cells)
{
    ByteTileMap *map = &tiles->map;
    int64_t side = tile_side(map);
    TRY(check_size(job, tiles, cells));
    TRY(cells_visit_squares(job, cells, WHOLE_PLANE, map->level, add_tiles_under, tiles));
    ByteTile *filled = tiles->due;
    for (ByteTile *tile = filled; tile; tile = tile->next_changed) {
        Rect place = {tile->corner.x, tile->corner.y, side, side};
        TRY(cells_to_bytes(job, cells, place, tile->cells, (size_t)side));
        tile->changed = find_change(map, tile, box_of(place));
        memcpy(tile->spare, tile->cells, tile_area(map));
        tile->due = NO_CELLS;
        tile->next_changed = tile->next_due;
        TRY(job_poll(job, tile_area(map) / 4));
    }
    tiles->due = NULL;
    for (ByteTile *tile = filled; tile; tile = tile->next_changed)
        if (!box_is_empty(tile->changed))
            TRY(spread_change(job, tiles, tile->changed));
    tiles->kept = map->count;
    return rule_has_b0(&tiles->kernel->rule) ? make_due(job, tiles, tiles->grid) : STATUS_OK;
}

Status byte_tiles_create(Job *job, const ByteKernel *kernel, const Surface *surface,
                         const Cells *cells, ByteTiles **tiles)
{
    ByteTiles *made = *tiles = job_alloc(job, 1, sizeof *made);
    if (!made)
        return STATUS_NO_MEMORY;
    *made = (ByteTiles){.kernel = kernel, .surface = surface, .grid = surface_box(surface)};
    made->map.level = kernel->tile_level;
    /* Tiles start at a grid's left and top edges, or else where the squares of the tree do. */
    int64_t side = tile_side(&made->map);
    made->map.phase = (Point){coordinate_fits(made->grid.left) ? made->grid.left % side : 0,
                              coordinate_fits(made->grid.top) ? made->grid.top % side : 1};
    size_t window_side = (size_t)side + 2 * (size_t)kernel->range;
    made->window_stride = (window_side / BLOCK_SLACK + 1) * BLOCK_SLACK;
    made->window = job_alloc_zeroed(job, window_side + 2, made->window_stride);
    return made->window ? load(job, made, cells) : STATUS_NO_MEMORY;
}

void byte_tiles_free(Job *job, ByteTiles *tiles)
{
    if (tiles) {
        free_tiles(job, &tiles->map);
        job_free(job, tiles->window);
    }
    job_free(job, tiles);
}

/* A box around a tile's live cells, from its own corner. It is rounded out to squares of a word. */
static Box find_live_part(const ByteTile *tile, int64_t side)
{
    enum { WORD = sizeof(uint64_t) };
    Box part = NO_CELLS;
    for (int64_t top = 0; top < side; top += WORD)
        for (int64_t left = 0; left < side; left += WORD) {
            uint64_t cells = 0;
            for (int64_t y = 0; y < WORD; y++)
                cells |= load_word(tile->cells + (top + y) * side + left);
            if (cells)
                part = box_around(part, (Box){left, top, left + WORD - 1, top + WORD - 1});
        }
    return part;
}

Status byte_tiles_draw(Job *job, const ByteTiles *tiles, CellsBuilder *builder)
{
    const ByteTileMap *map = &tiles->map;
    int64_t side = tile_side(map);
    for (size_t i = 0; i < map->size; i++) {
        const ByteTile *tile = map->slots[i];
        if (!tile)
            continue;
        TRY(job_poll(job, tile_area(map) / BYTES_PER_UNIT_OF_WORK));
        Box part = find_live_part(tile, side);
        if (box_is_empty(part))
            continue;
        Rect block = rect_of(part);
        block.x += tile->corner.x;
        block.y += tile->corner.y;
        TRY(cells_builder_add_block(job, builder, block, tile->cells + part.top * side + part.left,
                                    (size_t)side));
    }
    return STATUS_OK;
}
