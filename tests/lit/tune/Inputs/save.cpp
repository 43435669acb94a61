#include <cstdio>

void save(const char *path, float value) {
  FILE *file = std::fopen(path, "wb");
  std::fwrite(&value, sizeof value, 1, file);
  std::fclose(file);
}
