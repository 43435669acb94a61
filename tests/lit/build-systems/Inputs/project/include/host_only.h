constexpr int hostValue = 1;
