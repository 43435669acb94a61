xvcc_add_unit_test(policy LLVM SOURCES PolicyTest.cpp LIBRARIES xvcc_policy)
