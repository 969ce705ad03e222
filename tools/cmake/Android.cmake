# A toolchain file: the runtime for Android on 64-bit Arm, with the NDK in
# ANDROID_NDK_HOME.
if(NOT EXISTS "$ENV{ANDROID_NDK_HOME}/build/cmake/android.toolchain.cmake")
  message(FATAL_ERROR "Set ANDROID_NDK_HOME to the folder of Android's NDK")
endif()
set(ANDROID_ABI arm64-v8a CACHE STRING "")
set(ANDROID_PLATFORM android-29 CACHE STRING "")
include("$ENV{ANDROID_NDK_HOME}/build/cmake/android.toolchain.cmake")
include(${CMAKE_CURRENT_LIST_DIR}/HostHeaders.cmake)
