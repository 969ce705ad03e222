# The runtime's dependencies are only headers, so a cross build takes the build
# machine's. They get a folder of their own, since the one in which they lie
# also has the headers of that machine's C library.
set(folder ${CMAKE_BINARY_DIR}/host-headers)
file(MAKE_DIRECTORY ${folder})
foreach(entry flatbuffers fmt volk.c volk.h xxhash.h)
  file(CREATE_LINK /usr/include/${entry} ${folder}/${entry} SYMBOLIC)
endforeach()
foreach(dependency FLATBUFFERS FMT VOLK XXHASH)
  set(TOSAGPU_${dependency}_DIR ${folder} CACHE PATH "")
endforeach()
set(TOSAGPU_RUNTIME_ONLY ON CACHE BOOL "")
