// A piped solver for small maps with four moves. On Windows its lines end in CRLF.

#include <stdio.h>
#include <string.h>

enum { SIDE = 64, UNREACHED = -1 };

static char map[SIDE * SIDE];

static int distance(int start, int goal) {
    static const int steps[] = {-SIDE, 1, SIDE, -1};
    int moves[SIDE * SIDE], queue[SIDE * SIDE] = {start}, queued = 1;
    memset(moves, UNREACHED, sizeof moves);
    moves[start] = 0;
    for (int next = 0; next < queued; next++) {
        for (int step = 0; step < 4; step++) {
            int cell = queue[next] + steps[step];
            if (map[cell] == '.' && moves[cell] == UNREACHED) {
                moves[cell] = moves[queue[next]] + 1;
                queue[queued++] = cell;
            }
        }
    }
    return moves[goal];
}

int main(int count, char **words) {
    FILE *file = count == 2 ? fopen(words[1], "r") : NULL;
    if (file == NULL) {
        return 1;
    }
    int rows = 0;
    if (fscanf(file, "type octile height %d width %*d map", &rows) == 1) {
        for (int row = 1; row <= rows && fscanf(file, "%62s", &map[row * SIDE + 1]) == 1; row++) {
        }
    }
    fclose(file);
    puts("ready");
    fflush(stdout);
    int row, col, goal_row, goal_col;
    while (scanf("%d %d %d %d", &row, &col, &goal_row, &goal_col) == 4) {
        printf("%d\n", distance(row * SIDE + col, goal_row * SIDE + goal_col));
        fflush(stdout);
    }
    return 0;
}
