//===- MockCuda.h - A libcuda.so.1 without a card ---------------*- C++ -*-===//
//
// Its memory is the host's, and its kernels do nothing. It remembers what it
// was asked, and aborts on a call that a driver would not allow.
//
//===----------------------------------------------------------------------===//

#ifndef TOSAGPU_TEST_UNIT_MOCKCUDA_H
#define TOSAGPU_TEST_UNIT_MOCKCUDA_H

#include "Runtime/Cuda/Api.h"

#include <array>
#include <string>
#include <vector>

namespace tosagpu::test {

struct MockNode {
  /// A kernel's text up to its first space, "join" or "mark".
  std::string name;
  std::array<unsigned, 3> grid{}, block{};
  unsigned sharedBytes = 0;
  bool cooperative = false;
  std::vector<char *> buffers;
  /// The arguments of the call that encoded each, but for the address.
  std::vector<std::string> maps;
  std::vector<char *> mapStarts;
};

struct MockGraph {
  std::vector<MockNode> nodes;
  /// As in "a>b", or "a~b" for a programmatic one.
  std::vector<std::string> edges;
  /// The nodes as the caller knows them, and the stream of its launch.
  std::vector<const MockNode *> handles;
  void *stream = nullptr;
};

struct MockCuda {
  /// Of each card, as in 86.
  std::vector<int> capabilities{90};
  bool cooperates = true, isIntegrated = false;
  /// The card that all memory is said to be of.
  int owner = 0;
  /// Makes each allocation look like two that meet after so many bytes, and
  /// says whether they are mapped into one reservation.
  size_t seam = 0;
  bool isOneReservation = false;
  int workgroupsPerCore = 1;
  /// The call of this index fails.
  size_t failingCall = -1;

  /// In order, without those that only release something.
  std::vector<std::string> calls;
  std::vector<MockGraph> launched;
  int alive = 0;
  /// The number of contexts on the stacks of all threads.
  int pushed = 0;
};

MockCuda &mockCuda();

} // namespace tosagpu::test

#endif // TOSAGPU_TEST_UNIT_MOCKCUDA_H
