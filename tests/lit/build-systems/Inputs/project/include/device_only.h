constexpr int deviceValue = 2;
