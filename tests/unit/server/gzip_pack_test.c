/* Whatever is packed, zlib must unpack to the same bytes. */
#include "server/base/gzip.h"
#include "server/base/gzip_grid.h"
#include "tests/support/random.h"
#include "tests/support/test_job.h"

static void add(Buffer *text, const char *string)
{
    if (buffer_append_string(test_job(), text, string) != STATUS_OK)
        ck_abort_msg("out of memory");
}

/* A reply as /life writes it. The cells that are not 0 have one of `states` - 1 other digits. */
static Buffer board_reply(Random *random, size_t width, size_t height, double density, int states)
{
    Buffer text = {0};
    add(&text, "{\"board\":[");
    for (size_t i = 0; i < width * height; i++) {
        size_t state = random_chance(random, density) ? 1 + random_below(random, states - 1) : 0;
        add(&text, i % width ? "," : i ? "],[" : "[");
        add(&text, (char[]){(char)('0' + state), 0});
    }
    add(&text,
        "]],\"origin\":{\"x\":0,\"y\":0},\"generation\":1,\"population\":2735,\"bounds\":{\"x\""
        ":0,\"y\":0,\"width\":100,\"height\":100},\"rule\":\"B3/S23\",\"topology\":\"torus\"}\n");
    return text;
}

static void add_noise(Buffer *text, Random *random, size_t length)
{
    assert_ok(test_job(), buffer_reserve(test_job(), text, length));
    for (size_t i = 0; i < length; i++)
        text->bytes[text->length++] = (char)random_next(random);
}

static Status round_trip(Job *job, Text original, size_t *packed_length)
{
    Buffer packed = {0}, plain = {0};
    Status status = gzip_pack(job, original, &packed);
    if (status == STATUS_OK)
        status = gzip_unpack(job, buffer_text(&packed), &plain);
    if (status == STATUS_OK &&
        (plain.length != original.length ||
         memcmp(buffer_text(&plain).bytes, original.bytes, original.length) != 0))
        ck_abort_msg("%zu bytes came back changed", original.length);
    *packed_length = packed.length;
    buffer_free(job, &packed);
    buffer_free(job, &plain);
    return status;
}

/* Frees the text, and returns the share of its length that it packs to. */
static double assert_round_trip(Buffer text)
{
    size_t packed = 0, plain = text.length;
    assert_ok(test_job(), round_trip(test_job(), buffer_text(&text), &packed));
    buffer_free(test_job(), &text);
    return (double)packed / (double)plain;
}

static size_t taken_as_a_grid(Text text)
{
    Buffer packed = {0};
    size_t taken = 0;
    assert_ok(test_job(), gzip_deflate_grid(test_job(), text, &packed, &taken));
    buffer_free(test_job(), &packed);
    return taken;
}

static const double densities[] = {0, 0.0005, 0.01, 0.05, 0.1, 0.27, 0.5, 0.9, 0.999, 1};

TEST_EACH(boards_of_any_shape_come_back, COUNT_OF(densities))
{
    Random random = {_i};
    for (int round = 0; round < 30; round++) {
        size_t width = random_side(&random), height = 1 + random_below(&random, 50000 / width);
        int states = round % 3 ? 2 : 3 + (int)random_below(&random, 8);
        assert_round_trip(board_reply(&random, width, height, densities[_i], states));
    }
}

TEST_EACH(a_board_packs_to_a_quarter_without_the_general_encoder, COUNT_OF(densities))
{
    static const size_t sides[] = {91, 100, 256, 777}; /* The last has over 2^16 pieces. */
    Random random = {_i};
    for (size_t i = 0; i < COUNT_OF(sides); i++) {
        Buffer text = board_reply(&random, sides[i], sides[i], densities[_i], 2);
        ck_assert_uint_eq(taken_as_a_grid(buffer_text(&text)), text.length);
        ck_assert_double_le(assert_round_trip(text), 0.25);
    }
}

TEST(empty_areas_cost_next_to_nothing)
{
    ck_assert_double_le(assert_round_trip(board_reply(&(Random){1}, 1024, 500, 0.0001, 2)), 0.02);
}

TEST(text_of_any_length_comes_back)
{
    Buffer text = board_reply(&(Random){1}, 200, 100, 0.3, 2);
    for (size_t base = 0, packed = 0; base < text.length; base += 16 << 10)
        for (size_t length = base ? base - 40 : 0; length < base + 40; length++)
            assert_ok(test_job(), round_trip(test_job(), (Text){text.bytes, length}, &packed));
    buffer_free(test_job(), &text);
}

TEST(every_byte_and_every_distance_has_a_word)
{
    enum { PIECE = 16, FARTHEST = 2048 };
    Random random = {1};
    for (size_t distance = 1; distance <= FARTHEST + 2; distance++) {
        Buffer text = {0};
        add_noise(&text, &random, PIECE);
        size_t repeat = distance * PIECE;
        assert_ok(test_job(), buffer_reserve(test_job(), &text, repeat));
        memset(buffer_end(&text), '0', repeat - PIECE);
        memcpy(text.bytes + repeat, text.bytes, PIECE);
        text.length += repeat;
        ck_assert_uint_eq(taken_as_a_grid(buffer_text(&text)), text.length);
        assert_round_trip(text);
    }
}

TEST(other_text_may_follow_a_grid)
{
    Random random = {1};
    for (int round = 0; round < 40; round++) {
        Buffer text = board_reply(&random, 128, 130 + random_below(&random, 200), 0.3, 2);
        size_t grid_length = text.length;
        add_noise(&text, &random, 20000 + random_below(&random, round % 8 ? 9999 : 999999));
        size_t taken = taken_as_a_grid(buffer_text(&text));
        ck_assert(taken >= grid_length / 2 && taken < text.length);
        assert_round_trip(text);
    }
}

static Status pack_and_unpack(Job *job, const void *text)
{
    size_t packed = 0;
    return round_trip(job, buffer_text(text), &packed);
}

TEST(a_round_trip_survives_every_fault)
{
    Random random = {1};
    Buffer text = board_reply(&random, 200, 200, 0.5, 2);
    add_noise(&text, &random, 100000);
    assert_survives_every_fault(pack_and_unpack, &text);
    buffer_free(test_job(), &text);
}
