// Dijkstra's algorithm, with 8 neighbours and no cutting of corners.

#include "Entry.h"

#include <cmath>
#include <queue>

namespace {

struct Grid {
    std::vector<bool> cells;
    int width, height;

    bool is_open(int x, int y) const { return x >= 0 && x < width && y >= 0 && y < height && cells[y * width + x]; }
};

}  // namespace

// There is nothing to store.
void PreprocessMap(const std::vector<bool> &, int, int, const std::string &) {}

void *PrepareForSearch(const std::vector<bool> &is_open, int width, int height, const std::string &) {
    return new Grid{is_open, width, height};
}

bool GetPath(void *data, xyLoc start, xyLoc goal, std::vector<xyLoc> &path) {
    const Grid &grid = *static_cast<const Grid *>(data);
    const int first = start.y * grid.width + start.x, last = goal.y * grid.width + goal.x;
    std::vector<double> cost(grid.cells.size(), INFINITY);
    std::vector<int> after(grid.cells.size(), -1);
    using Open = std::pair<double, int>;
    std::priority_queue<Open, std::vector<Open>, std::greater<>> open;
    cost[last] = 0;
    for (open.push({0, last}); !open.empty() && open.top().second != first;) {
        const auto [so_far, here] = open.top();
        open.pop();
        const int x = here % grid.width, y = here / grid.width;
        for (int down : {-1, 0, 1}) {
            for (int right : {-1, 0, 1}) {
                if (!grid.is_open(x + right, y + down) || !grid.is_open(x + right, y) || !grid.is_open(x, y + down)) continue;
                const int next = here + down * grid.width + right;
                const double through = so_far + std::hypot(down, right);
                if (through < cost[next]) {
                    cost[next] = through;
                    after[next] = here;
                    open.push({through, next});
                }
            }
        }
    }
    for (int cell = open.empty() ? -1 : first; cell >= 0; cell = after[cell]) {
        path.push_back({static_cast<int16_t>(cell % grid.width), static_cast<int16_t>(cell / grid.width)});
    }
    return true;
}
