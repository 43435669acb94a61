#include <cstdio>

float step();

int main() { std::puts(step() > 0 ? "alive" : "dead"); }
