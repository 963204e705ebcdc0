#include "core/life/analysis/soup.h"

enum { BYTES_PER_POLL = 1 << 16 };

Status soup_seed_init(Job *job, SoupSeed *seed, Text text)
{
    sha256_init(&seed->hash);
    for (size_t done = 0; done < text.length; done += BYTES_PER_POLL) {
        size_t count = MIN(text.length - done, (size_t)BYTES_PER_POLL);
        sha256_update(&seed->hash, count, (const uint8_t *)text.bytes + done);
        TRY(job_poll(job, 2 * count));
    }
    return STATUS_OK;
}

static Soup soup_of_hash(struct sha256_ctx *hash)
{
    uint8_t digest[SHA256_DIGEST_SIZE];
    sha256_digest(hash, sizeof digest, digest);
    Soup soup = {0};
    for (size_t y = 0; y < SOUP_SIDE; y++)
        for (size_t x = 0; x < SOUP_SIDE; x++)
            soup.rows[y] |= (digest[2 * y + x / 8] >> (7 - x % 8) & 1) << x;
    return soup;
}

Soup soup_of_seed(const SoupSeed *seed, uint64_t number)
{
    struct sha256_ctx hash = seed->hash;
    char digits[DIGITS_MAX];
    sha256_update(&hash, (size_t)(digits_write(digits, number) - digits), (const uint8_t *)digits);
    return soup_of_hash(&hash);
}

Status soup_of_id(Job *job, Text id, Soup *soup)
{
    if (id.length == 0 || !is_digit(id.bytes[id.length - 1]))
        return job_fail(job, STATUS_INVALID,
                        "The soup %s has no number. A soup is a seed and then a number, as in "
                        "soup:grove7.",
                        text_quote(id).string);
    SoupSeed whole;
    TRY(soup_seed_init(job, &whole, id));
    *soup = soup_of_hash(&whole.hash);
    return STATUS_OK;
}

Status soup_to_cells(Job *job, const Soup *soup, Cells *cells)
{
    BitGrid board;
    TRY(bitgrid_init(job, &board, SOUP_SIDE, SOUP_SIDE));
    for (size_t y = 0; y < SOUP_SIDE; y++)
        *bitgrid_row(&board, y) = soup->rows[y];
    *cells = cells_of_board(board, (Point){0});
    return STATUS_OK;
}

SoupRle soup_to_rle(const Soup *soup)
{
    SoupRle rle = {"x = 16, y = 16\n"};
    char *out = rle.string + text_of(rle.string).length;
    for (size_t y = 0; y < SOUP_SIDE; y++) {
        for (size_t x = 0; x < SOUP_SIDE; x++)
            *out++ = soup->rows[y] >> x & 1 ? 'o' : 'b';
        *out++ = y + 1 < SOUP_SIDE ? '$' : '!';
    }
    return rle;
}
