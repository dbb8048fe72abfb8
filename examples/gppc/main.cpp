// Makes a piped program of an entry of the Grid-based Path Planning Competition. Use it in place of the entry's own
// main.cpp, and build as the entry does:
//
//   cp examples/gppc/main.cpp ENTRY/ && make -C ENTRY
//   gridsweep sweep --mazes my-maps --pipe 'entry=ENTRY/run {map}' --with-routes
//
// Preparation is PreprocessMap and PrepareForSearch together. A query's time is that of its calls of GetPath.

#include <poll.h>
#include <unistd.h>

#include <chrono>
#include <cmath>
#include <cstdio>
#include <fstream>
#include <string>
#include <vector>

#include "Entry.h"

namespace {

struct PipedMap {
    int width = 0, height = 0;
    std::vector<bool> is_open;
};

PipedMap read_piped_map(const char *path) {
    PipedMap map;
    std::ifstream file(path);
    std::string word;
    file >> word >> word >> word >> map.height >> word >> map.width >> word;
    for (char cell; file >> cell;) map.is_open.push_back(cell == '.');
    return map;
}

xyLoc location_of(int row, int col) {
    xyLoc location;
    location.x = static_cast<decltype(location.x)>(col - 1);
    location.y = static_cast<decltype(location.y)>(row - 1);
    return location;
}

// A core that sleeps between queries wakes up cold, and the entry would be timed a sixth slower than by its own driver.
void stay_awake_for_input() {
    pollfd input{STDIN_FILENO, POLLIN, 0};
    auto deadline = std::chrono::steady_clock::now() + std::chrono::milliseconds(1);
    while (poll(&input, 1, 0) == 0 && std::chrono::steady_clock::now() < deadline) {
    }
}

// Gives only the corners of straight runs, since a long line would push the entry's data out of the cache.
void print_answer(FILE *out, const std::vector<xyLoc> &path, long long nanoseconds) {
    double length = path.empty() ? -1 : 0;
    std::string corners;
    for (size_t index = 0; index < path.size(); index++) {
        const xyLoc &here = path[index];
        if (index > 0) {
            int right = here.x - path[index - 1].x, down = here.y - path[index - 1].y;
            length += std::sqrt(right * right + down * down);
            bool goes_on = index + 1 < path.size() && path[index + 1].x - here.x == right && path[index + 1].y - here.y == down;
            if (goes_on) continue;
        }
        corners += std::to_string(here.y + 1) + ',' + std::to_string(here.x + 1) + ';';
    }
    std::fprintf(out, "%.6f ns=%lld path=%s\n", length, nanoseconds, corners.c_str());
    std::fflush(out);
}

}  // namespace

int main(int argc, char **argv) {
    if (argc != 2) {
        std::fprintf(stderr, "usage: %s MAP\n", argv[0]);
        return 2;
    }
    // What the entry prints goes to standard error, and is not taken for an answer.
    FILE *answers = fdopen(dup(STDOUT_FILENO), "w");
    dup2(STDERR_FILENO, STDOUT_FILENO);

    // Nothing is const, as older entries take plain references. The map's folder is gridsweep's, and is removed after.
    PipedMap map = read_piped_map(argv[1]);
    std::string index_file = std::string(argv[1]) + ".index";
    PreprocessMap(map.is_open, map.width, map.height, index_file);
    void *data = PrepareForSearch(map.is_open, map.width, map.height, index_file);
    std::fputs("ready\n", answers);
    std::fflush(answers);

    std::vector<xyLoc> path;
    int row, col, goal_row, goal_col;
    while (std::scanf("%d %d %d %d", &row, &col, &goal_row, &goal_col) == 4) {
        xyLoc start = location_of(row, col), goal = location_of(goal_row, goal_col);
        path.clear();
        auto began = std::chrono::steady_clock::now();
        // An entry may give its path in parts.
        while (!GetPath(data, start, goal, path)) {
        }
        std::chrono::nanoseconds time = std::chrono::steady_clock::now() - began;
        // For "no route" the competition's validator takes an empty path, and that of 2023 took the start alone.
        // A start on its goal has an empty path too, where gridsweep wants the one square.
        if (path.size() == 1 && path[0].x == start.x && path[0].y == start.y) path.clear();
        if (row == goal_row && col == goal_col) path.assign(1, start);
        print_answer(answers, path, time.count());
        stay_awake_for_input();
    }
    std::fclose(answers);
}
