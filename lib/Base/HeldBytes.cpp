//===- HeldBytes.cpp - Mapping files --------------------------------------===//

#include "Base/HeldBytes.h"

#include "Base/Fault.h"

#include <array>
#include <cstdio>
#include <sys/mman.h>
#include <sys/stat.h>
#include <system_error>

using namespace tosagpu;

static Fault cannotRead(const std::string &path) {
  std::error_code error(errno, std::generic_category());
  bool isSystem =
      error == std::errc::not_enough_memory || error == std::errc::io_error;
  return {isSystem ? FailureKind::System : FailureKind::BadInput,
          formatted("cannot read {}: {}", path, error.message())};
}

HeldBytes tosagpu::holdFile(const std::string &path) {
  std::unique_ptr<FILE, int (*)(FILE *)> file(fopen(path.c_str(), "rbe"),
                                              fclose);
  struct stat status;
  if (!file || fstat(fileno(file.get()), &status))
    throw cannotRead(path);
  // The likes of /dev/zero have no end to read to.
  if (S_ISCHR(status.st_mode))
    throw badInput("cannot read {}: it is a device", path);

  if (size_t size = status.st_size; S_ISREG(status.st_mode) && size) {
    void *start =
        mmap(nullptr, size, PROT_READ, MAP_PRIVATE, fileno(file.get()), 0);
    if (start == MAP_FAILED)
      throw cannotRead(path);
    return {{static_cast<const char *>(start), size},
            {start, [size](void *it) { munmap(it, size); }}};
  }

  auto contents = std::make_shared<std::string>();
  std::array<char, 1 << 12> piece;
  while (size_t size = fread(piece.data(), 1, piece.size(), file.get()))
    contents->append(piece.data(), size);
  if (ferror(file.get()))
    throw cannotRead(path);
  return {*contents, contents};
}
