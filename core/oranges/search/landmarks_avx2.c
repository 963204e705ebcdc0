#include "core/oranges/search/landmarks.h"

void landmarks_raise_avx2(const Landmarks *landmarks, const LandmarkRow *goal,
                          const uint32_t *vertices, size_t count, double *estimates)
{
    landmarks_raise_each(*landmarks, *goal, vertices, count, estimates);
}
