// A small entry with the competition's interface, to try main.cpp on.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

struct xyLoc {
    int16_t x, y;
};

void PreprocessMap(const std::vector<bool> &is_open, int width, int height, const std::string &index_file);
void *PrepareForSearch(const std::vector<bool> &is_open, int width, int height, const std::string &index_file);
bool GetPath(void *data, xyLoc start, xyLoc goal, std::vector<xyLoc> &path);
