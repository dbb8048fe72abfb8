// A program that never answers. It waits for a copy of itself, which must be ended too.

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

int main(int count, char **words) {
    if (count > 1) {
        return (int)sleep(600);
    }
    char command[4096];
    snprintf(command, sizeof command, "\"%s\" copy", words[0]);
    return system(command);
}
