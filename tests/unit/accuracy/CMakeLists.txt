xvcc_add_unit_test(accuracy SOURCES JudgeTest.cpp LIBRARIES xvcc_math_judge)
