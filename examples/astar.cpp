// A piped solver: weighted A* with 8 neighbours, which cuts no corner. A weight of 1 gives the shortest route.
//
//   g++ -O2 -std=c++17 examples/astar.cpp -o astar
//   gridsweep sweep --mazes my-maps --pipe 'mine=./astar {map} {w}' --param w=1,1.5 --suboptimal 'mine={w}'

#include <algorithm>
#include <chrono>
#include <cmath>
#include <fstream>
#include <iostream>
#include <queue>
#include <string>
#include <vector>

// Rows and columns count from 1, inside a ring of wall. A cell is row * width + col.
struct Map {
    int width = 0;
    std::string cells;
};

Map read_map(const char *path) {
    std::ifstream file(path);
    std::string word;
    int rows = 0, cols = 0;
    file >> word >> word >> word >> rows >> word >> cols >> word;
    Map map{cols + 2, std::string(cols + 2, '@')};
    while (file >> word) map.cells += '@' + word + '@';
    map.cells.append(cols + 2, '@');
    return map;
}

struct Search {
    const Map &map;
    double weight;
    std::vector<double> cost = std::vector<double>(map.cells.size());
    std::vector<int> parent = std::vector<int>(map.cells.size());
    // The number of the query that last touched each cell, so that nothing needs clearing.
    std::vector<int> seen = parent, closed = parent;
    int query = 0;
    long nodes = 0;

    double estimate(int from, int to) const {
        int down = std::abs(from / map.width - to / map.width), right = std::abs(from % map.width - to % map.width);
        return weight * (std::max(down, right) + (M_SQRT2 - 1) * std::min(down, right));
    }

    // Searches from the goal, so that parents lead from the start to it.
    bool run(int start, int goal) {
        using Open = std::pair<double, int>;
        std::priority_queue<Open, std::vector<Open>, std::greater<>> open;
        seen[goal] = ++query;
        cost[goal] = 0;
        nodes = 0;
        for (open.push({0, goal}); !open.empty();) {
            int here = open.top().second;
            open.pop();
            if (here == start) return true;
            if (closed[here] == query) continue;
            closed[here] = query;
            nodes++;
            for (int down : {-map.width, 0, map.width}) {
                for (int right : {-1, 0, 1}) {
                    int next = here + down + right;
                    if (map.cells[next] != '.' || map.cells[here + down] != '.' || map.cells[here + right] != '.') continue;
                    double through = cost[here] + (down && right ? M_SQRT2 : 1);
                    if (closed[next] == query || (seen[next] == query && cost[next] <= through)) continue;
                    seen[next] = query;
                    cost[next] = through;
                    parent[next] = here;
                    open.push({through + estimate(next, start), next});
                }
            }
        }
        return false;
    }
};

int main(int argc, char **argv) {
    if (argc < 2) return 2;
    const Map map = read_map(argv[1]);
    Search search{map, argc > 2 ? std::stod(argv[2]) : 1.0};
    std::cout << std::fixed << "ready" << std::endl;

    int row, col, goal_row, goal_col;
    while (std::cin >> row >> col >> goal_row >> goal_col) {
        int start = row * map.width + col, goal = goal_row * map.width + goal_col;
        auto began = std::chrono::steady_clock::now();
        bool found = search.run(start, goal);
        std::chrono::nanoseconds time = std::chrono::steady_clock::now() - began;

        std::cout << (found ? search.cost[start] : -1) << " ns=" << time.count() << " nodes=" << search.nodes << " path=";
        for (int cell = start; found; cell = search.parent[cell]) {
            std::cout << cell / map.width << ',' << cell % map.width << ';';
            if (cell == goal) break;
        }
        std::cout << std::endl;
    }
}
