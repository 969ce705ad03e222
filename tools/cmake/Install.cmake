# What users get. Nothing here holds the prefix, so the tree can be moved.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

# A project that adds this one sees the names that find_package gives.
set_target_properties(tosagpu_runtime PROPERTIES EXPORT_NAME runtime)
add_library(TosaGpu::runtime ALIAS tosagpu_runtime)
set(installed tosagpu_runtime)
set(omitted PATTERN Registration.h EXCLUDE)
if(NOT TOSAGPU_RUNTIME_ONLY)
  set_target_properties(TosaGpuPlugin PROPERTIES EXPORT_NAME plugin)
  add_library(TosaGpu::plugin ALIAS TosaGpuPlugin)
  set(tools tosa-compile tosa-run tosagpu-opt)
  foreach(tool IN LISTS tools)
    add_executable(TosaGpu::${tool} ALIAS ${tool})
  endforeach()
  list(APPEND installed ${tools} TosaGpuPlugin)
  unset(omitted)
endif()

install(TARGETS ${installed} EXPORT TosaGpu
  INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY include/ TYPE INCLUDE ${omitted})
install(FILES README.md lib/Program/ProgramFile.fbs TYPE DOC)
install(DIRECTORY docs TYPE DOC PATTERN __pycache__ EXCLUDE)

if(TOSAGPU_BUILD_PYTHON)
  # pip puts these beside the environment's Python.
  if(NOT SKBUILD)
    set(SKBUILD_SCRIPTS_DIR scripts)
  endif()
  add_dependencies(wheel-contents tosa-compile tosa-run)
  install(TARGETS tosa-compile tosa-run DESTINATION ${SKBUILD_SCRIPTS_DIR}
    COMPONENT wheel EXCLUDE_FROM_ALL)
endif()

set(folder ${CMAKE_INSTALL_LIBDIR}/cmake/TosaGpu)
install(EXPORT TosaGpu NAMESPACE TosaGpu:: FILE TosaGpuConfig.cmake
  DESTINATION ${folder})
write_basic_package_version_file(TosaGpuConfigVersion.cmake
  COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/TosaGpuConfigVersion.cmake
  DESTINATION ${folder})

cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_INCLUDEDIR
  BASE_DIRECTORY ${CMAKE_INSTALL_FULL_LIBDIR} OUTPUT_VARIABLE lib_to_include)
configure_file(tools/cmake/tosagpu.pc.in tosagpu.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/tosagpu.pc
  DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

if(PROJECT_IS_TOP_LEVEL AND NOT TOSAGPU_RUNTIME_ONLY)
  set(CPACK_GENERATOR DEB TGZ)
  set(CPACK_STRIP_FILES ON)
  set(CPACK_PACKAGE_CONTACT "The tosa-gpu project")
  set(CPACK_PACKAGE_DESCRIPTION
    "A compiler, an MLIR plugin, and a small runtime with a C interface.")
  set(CPACK_SYSTEM_NAME ${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR})
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  # Only the plugin needs MLIR, and the mlir-opt that loads it brings that.
  set(CPACK_DEBIAN_PACKAGE_DEPENDS
    "libc6 (>= 2.36), libstdc++6 (>= 12), libvulkan1, libzstd1, zlib1g")
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "mesa-vulkan-drivers | vulkan-icd")
  set(CPACK_DEBIAN_PACKAGE_SUGGESTS mlir-22-tools)
  include(CPack)
endif()
