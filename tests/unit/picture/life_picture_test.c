#include "core/base/cause.h"
#include "core/picture/life_picture.h"
#include "core/picture/raster.h"
#include "tests/support/decoded.h"
#include "tests/support/random.h"
#include "tests/support/test_job.h"

#include <stdlib.h>

static bool is_dark(uint32_t colour)
{
    return (colour >> 8 & 0xFF) < 176;
}

#define SCENE(viewport, pixels_a_cell)                                 \
    (&(LifeScene){rule_conway(),                                       \
                  &(PictureStyle){.scale = (unsigned)(pixels_a_cell)}, \
                  {.rect = (viewport), .is_fixed = true}})

static Cells random_board(Random *random, size_t width, size_t height, size_t count)
{
    Cells cells = {.origin = {-37, 11}};
    assert_ok(test_job(), bitgrid_init(test_job(), &cells.board, width, height));
    while (count--)
        bitgrid_set(&cells.board, random_below(random, width), random_below(random, height));
    return cells;
}

static Decoded picture_of(const Cells *cells, Rect viewport, uint64_t scale)
{
    Buffer file = {0};
    assert_ok(test_job(), life_png(test_job(), SCENE(viewport, scale), cells, &file));
    Decoded picture = decode_png(buffer_text(&file));
    buffer_free(test_job(), &file);
    return picture;
}

/* Each dot must be dark exactly if a cell of the board lives in it. */
static void assert_shows(const Decoded *picture, size_t frame, const Cells *cells, Rect viewport,
                         uint64_t scale)
{
    Layout layout;
    assert_ok(test_job(), layout_plan(test_job(), viewport.width, viewport.height, scale, &layout));
    ck_assert_uint_eq(picture->width, layout.columns * layout.scale);
    ck_assert_uint_eq(picture->height, layout.rows * layout.scale);
    bool *lives = calloc(layout.rows * layout.columns, sizeof *lives);
    for (size_t row = 0; row < cells->board.height; row++)
        for (size_t column = 0; column < cells->board.width; column++) {
            Rect cell = {cells->origin.x + (int64_t)column, cells->origin.y + (int64_t)row, 1, 1};
            if (bitgrid_get(&cells->board, column, row) && rect_contains(viewport, cell))
                lives[(cell.y - viewport.y) / layout.zoom * layout.columns +
                      (cell.x - viewport.x) / layout.zoom] = true;
        }
    for (size_t i = 0; i < layout.rows * layout.columns; i++)
        if (lives[i] != is_dark(decoded_cell(picture, frame, layout.scale, i % layout.columns,
                                             i / layout.columns)))
            ck_abort_msg("dot %zu of frame %zu is wrong", i, frame);
    free(lives);
}

static void assert_board_and_trees_show(const Cells *board, Rect viewport, uint64_t scale)
{
    Cells bits, bytes;
    assert_ok(test_job(), cells_crop_as(test_job(), board, WHOLE_PLANE, LEAF_BITS, &bits));
    assert_ok(test_job(), cells_crop_as(test_job(), board, WHOLE_PLANE, LEAF_BYTES, &bytes));
    const Cells *forms[] = {board, &bits, &bytes};
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        Decoded picture = picture_of(forms[i], viewport, scale);
        assert_shows(&picture, 0, board, viewport, scale);
        free(picture.pixels);
    }
    cells_free(test_job(), &bits);
    cells_free(test_job(), &bytes);
}

TEST(a_picture_decodes_to_its_cells)
{
    Random random = {1};
    for (uint64_t scale = 0; scale <= 8; scale++) {
        size_t width = random_side(&random), height = random_side(&random);
        Cells cells = random_board(&random, width, height, width * height / 2 + 1);
        assert_board_and_trees_show(&cells, (Rect){-40, 11, 1 + random_below(&random, 90), 70},
                                    scale);
        cells_free(test_job(), &cells);
    }
}

TEST(zooming_out_shows_each_live_cell_and_no_other)
{
    Random random = {2};
    for (int64_t width = 770; width < 400000; width = width * 2 + 77) {
        Cells cells = random_board(&random, 1500, 900, 4000000 / (size_t)width);
        int64_t cut = (int64_t)random_below(&random, 2) * 50;
        assert_board_and_trees_show(&cells, (Rect){cut - 40, cut, width, 950 - 3 * cut}, 0);
        cells_free(test_job(), &cells);
    }
}

/* A line that hugs the edge between two rows of dots, for longer than could ever be walked. */
TEST_EACH(a_vast_pattern_is_drawn_from_a_tree_of_either_format, 2)
{
    Job *job = test_job();
    const int64_t zoom = 1000000000000003, side = 512 * zoom;
    CellsBuilder *builder = NULL;
    Cells cells;
    assert_ok(job, cells_builder_create(job, _i, &builder));
    assert_ok(job, cells_builder_add(job, builder, (Point){-side, 3 * zoom - 1}, 3 * side, 1));
    assert_ok(job, cells_builder_add(job, builder, (Point){side - 1, side - 1}, 1, 1));
    assert_ok(job, cells_builder_finish(job, builder, &cells));
    cells_builder_free(job, builder);

    Decoded picture = picture_of(&cells, (Rect){0, 0, side, side}, 0);
    ck_assert(picture.width == 512 && picture.height == 512);
    for (size_t y = 0; y < 512; y++)
        for (size_t x = 0; x < 512; x++)
            if (is_dark(decoded_pixel(&picture, 0, x, y)) != (y == 2 || (x == 511 && y == 511)))
                ck_abort_msg("pixel %zu, %zu is wrong", x, y);
    free(picture.pixels);

    picture = picture_of(&cells, WHOLE_PLANE, 0);
    ck_assert(is_dark(decoded_pixel(&picture, 0, 256, 256)));
    free(picture.pixels);
    cells_free(job, &cells);
}

/* Bands that are full, half full and an eighth full, and then a lone cell. */
TEST_EACH(zoomed_out_a_fuller_dot_is_darker, 6)
{
    Job *job = test_job();
    int64_t zoom = _i / 3 ? 40 : 8;
    Cells board = {0}, tree;
    assert_ok(job, bitgrid_init(job, &board.board, 16 * (size_t)zoom, 4 * (size_t)zoom));
    for (size_t y = 0; y < board.board.height; y++)
        for (size_t x = 0; x < 12 * (size_t)zoom; x += x < 4 * (size_t)zoom   ? 1
                                                       : x < 8 * (size_t)zoom ? 2
                                                                              : 8)
            bitgrid_set(&board.board, x, y);
    bitgrid_set(&board.board, 14 * (size_t)zoom, (size_t)zoom);
    assert_ok(job, cells_crop_as(job, &board, WHOLE_PLANE, _i % 2, &tree));

    Decoded picture = picture_of(_i % 3 ? &tree : &board, (Rect){0, 0, 512 * zoom, 4 * zoom}, 0);
    ck_assert_uint_eq(decoded_pixel(&picture, 0, 2, 1), 0x182442);
    for (size_t x = 2; x < 18; x += 4)
        ck_assert_uint_lt(decoded_pixel(&picture, 0, x, 1), decoded_pixel(&picture, 0, x + 4, 1));
    free(picture.pixels);
    cells_free(job, &board);
    cells_free(job, &tree);
}

/* A vast run of state 1, and in the next row of dots one of state 2 that is half as long. */
TEST(zoomed_out_each_state_keeps_its_colour)
{
    Job *job = test_job();
    Rule rule = *rule_conway();
    rule.family = RULE_GENERATIONS;
    rule.dying_states = 1;
    PictureStyle style = {.colour_count = 3, .colours = {0xFFFFFF, 0xFF0000, 0x0000FF}};
    for (int64_t zoom = 2; zoom < INT64_C(1) << 50; zoom = zoom * 9 + 1) {
        CellsBuilder *builder = NULL;
        Cells cells;
        Buffer file = {0};
        assert_ok(job, cells_builder_create(job, LEAF_BYTES, &builder));
        assert_ok(job, cells_builder_add(job, builder, (Point){0, zoom - 1}, 512 * zoom, 1));
        assert_ok(job, cells_builder_add(job, builder, (Point){0, zoom}, 256 * zoom, 2));
        assert_ok(job, cells_builder_finish(job, builder, &cells));
        LifeScene scene = {&rule, &style, {.rect = {0, 0, 512 * zoom, 2 * zoom}, .is_fixed = true}};
        assert_ok(job, life_png(job, &scene, &cells, &file));
        Decoded picture = decode_png(buffer_text(&file));
        for (size_t x = 0; x < 512; x++) {
            uint32_t top = decoded_pixel(&picture, 0, x, 0);
            uint32_t bottom = decoded_pixel(&picture, 0, x, 1);
            bool is_red = top >> 16 == 0xFF && is_dark(top);
            bool is_blue = (bottom & 0xFF) == 0xFF && is_dark(bottom);
            if (!is_red || (x < 256 ? !is_blue : bottom != 0xFFFFFF))
                ck_abort_msg("column %zu is wrong", x);
        }
        free(picture.pixels);
        buffer_free(job, &file);
        cells_builder_free(job, builder);
        cells_free(job, &cells);
    }
}

TEST(nothing_alive_gives_a_blank_picture)
{
    Decoded picture = picture_of(&(Cells){0}, (Rect){0}, 0);
    ck_assert_uint_gt(picture.width, 0);
    for (size_t i = 0; i < picture.width * picture.height; i++)
        if (is_dark(picture.pixels[i]))
            ck_abort_msg("pixel %zu is dark", i);
    free(picture.pixels);
}

TEST(a_fitted_picture_is_about_512_pixels)
{
    for (uint64_t side = 1; side < INT64_MAX / 2; side += side / 16 + 1) {
        Layout layout;
        assert_ok(test_job(), layout_plan(test_job(), side, 1, 0, &layout));
        size_t pixels = layout.columns * layout.scale;
        if (pixels < 340 || pixels > 768 || layout.columns * layout.zoom < side)
            ck_abort_msg("%zu cells take %zu pixels", (size_t)side, pixels);
    }
}

TEST(a_picture_too_large_is_refused_before_any_work)
{
    HeapJob heap;
    Job *job = heap_job_init(&heap);
    Buffer out = {0};
    LifeGif *gif = NULL;
    const Cells none = {0};
    assert_status(job, life_png(job, SCENE(((Rect){0, 0, 8193, 8192}), 1), &none, &out),
                  STATUS_TOO_LARGE);
    assert_status(job, life_png(job, SCENE(WHOLE_PLANE, 2), &none, &out), STATUS_TOO_LARGE);
    assert_status(job, life_png(job, SCENE(((Rect){0, 0, 2, 2}), UINT64_MAX), &none, &out),
                  STATUS_TOO_LARGE);
    ck_assert_uint_eq(job->error.cause, CAUSE_PICTURE_TOO_LARGE);
    assert_status(job, life_gif_begin(job, SCENE(((Rect){0, 0, 9, 9}), 0), UINT64_MAX, &out, &gif),
                  STATUS_TOO_LARGE);
    assert_detail_has(job, "frames");
    ck_assert_uint_eq(job->error.cause, CAUSE_ANIMATION_TOO_LONG);
    ck_assert_uint_eq(heap.allocations, 0);
}

enum { FRAMES = 5 };
static const Rect stage = {-37, 11, 30, 20};

typedef struct {
    Cells frames[FRAMES];
    uint64_t scale;
} Animation;

/* Busy frames, then a few changes, then none. */
static Animation random_animation(uint64_t scale)
{
    static const size_t populations[FRAMES] = {300, 200, 2, 0, 0};
    Random random = {scale};
    Animation animation = {.scale = scale};
    for (size_t i = 0; i < FRAMES; i++)
        animation.frames[i] = random_board(&random, 30, 20, populations[i]);
    return animation;
}

static void free_animation(Animation *animation)
{
    for (size_t i = 0; i < FRAMES; i++)
        cells_free(test_job(), &animation->frames[i]);
}

static Status animate(Job *job, const Animation *animation, Buffer *out)
{
    LifeGif *gif = NULL;
    Status status = life_gif_begin(job, SCENE(stage, animation->scale), FRAMES, out, &gif);
    for (size_t i = 0; i < FRAMES && status == STATUS_OK; i++)
        status = life_gif_add(job, gif, &animation->frames[i], (Point){0});
    if (status == STATUS_OK)
        status = life_gif_finish(job, gif);
    life_gif_free(job, gif);
    return status;
}

TEST_EACH(each_frame_of_an_animation_equals_its_still, 3)
{
    Animation animation = random_animation(1 + 3 * (uint64_t)_i);
    Buffer file = {0};
    assert_ok(test_job(), animate(test_job(), &animation, &file));
    Decoded gif = decode_gif(buffer_text(&file));
    ck_assert(gif.loops && gif.frames == FRAMES);
    for (size_t i = 0; i < FRAMES; i++) {
        assert_shows(&gif, i, &animation.frames[i], stage, animation.scale);
        Decoded still = picture_of(&animation.frames[i], stage, animation.scale);
        size_t area = still.width * still.height;
        ck_assert(memcmp(still.pixels, gif.pixels + i * area, area * sizeof *still.pixels) == 0);
        free(still.pixels);
    }
    free(gif.pixels);
    buffer_free(test_job(), &file);
    free_animation(&animation);
}

TEST(a_file_is_held_to_the_buffers_limit)
{
    Job *job = test_job();
    Animation animation = random_animation(8);
    Buffer out = {.limit = 200};
    assert_status(job, animate(job, &animation, &out), STATUS_TOO_LARGE);
    out.length = 0;
    assert_status(job, life_png(job, SCENE(stage, 8), &animation.frames[0], &out),
                  STATUS_TOO_LARGE);
    buffer_free(job, &out);
    free_animation(&animation);
}

static Status draw_everything(Job *job, const void *argument)
{
    const Animation *animation = argument;
    Buffer out = {0};
    Cells tree;
    TRY(cells_copy_as_tree(job, &animation->frames[2], &tree));
    Status status = life_png(job, SCENE(((Rect){-30, 0, 40000, 200}), 0), &tree, &out);
    if (status == STATUS_OK)
        status = animate(job, animation, &out);
    cells_free(job, &tree);
    buffer_free(job, &out);
    return status;
}

TEST(drawing_survives_every_fault)
{
    Animation animation = random_animation(1);
    assert_survives_every_fault(draw_everything, &animation);
    free_animation(&animation);
}
