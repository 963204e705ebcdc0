#include "tests/bench/textbook_life.h"

/* A cell's next state waits in its second bit. */
enum { ALIVE = 1, ALIVE_NEXT = 2 };

static int live_neighbors(const uint8_t *board, int rows, int cols, int row, int col)
{
    int count = 0;
    for (int down = -1; down <= 1; down++)
        for (int right = -1; right <= 1; right++) {
            int y = row + down, x = col + right;
            if ((down || right) && y >= 0 && y < rows && x >= 0 && x < cols)
                count += board[y * cols + x] & ALIVE;
        }
    return count;
}

void textbook_life(uint8_t *board, int rows, int cols)
{
    for (int row = 0; row < rows; row++)
        for (int col = 0; col < cols; col++) {
            int count = live_neighbors(board, rows, cols, row, col);
            if (count == 3 || (count == 2 && board[row * cols + col] & ALIVE))
                board[row * cols + col] |= ALIVE_NEXT;
        }
    for (int i = 0; i < rows * cols; i++)
        board[i] /= ALIVE_NEXT;
}
