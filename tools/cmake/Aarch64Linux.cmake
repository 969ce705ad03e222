# A toolchain file: the runtime for Linux on 64-bit Arm, with Debian's
# g++-12-aarch64-linux-gnu.
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR aarch64)
set(CMAKE_C_COMPILER aarch64-linux-gnu-gcc-12)
set(CMAKE_CXX_COMPILER aarch64-linux-gnu-g++-12)
include(${CMAKE_CURRENT_LIST_DIR}/HostHeaders.cmake)
