gnomon_library(gnomon_user_kernel includes.cpp program_text.cpp signature.cpp sliders.cpp tokens.cpp user_kernel.cpp)
target_link_libraries(gnomon_user_kernel PUBLIC gnomon_support PRIVATE $<BUILD_INTERFACE:FastFloat::fast_float>)
