//===- MockCuda.cpp - A libcuda.so.1 without a card -----------------------===//

#include "MockCuda.h"

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <deque>
#include <map>
#include <mutex>
#include <set>

using namespace tosagpu::cuda;
using namespace tosagpu::test;

namespace {

struct Module {
  std::string text;
  unsigned maxSharedBytes = 48 << 10;
};

struct Graph {
  std::deque<MockNode> nodes;
  std::set<std::pair<MockNode *, MockNode *>> linked;
  std::vector<std::string> edges;
};

struct Event {};

constexpr auto kInvalidPtx = static_cast<Result>(218),
               kInjected = static_cast<Result>(999);

MockCuda state;
std::mutex mutex;
thread_local int depth = 0;
std::map<char *, size_t> allocations;
std::vector<std::string> encodedMaps;
/// Work is on the stream that nobody has waited for.
bool isBusy = false;

void require(bool condition, const char *call, const char *complaint) {
  if (condition)
    return;
  std::fprintf(stderr, "%s: %s\n", call, complaint);
  std::abort();
}

/// Does `work`, unless this is the call to fail.
template <typename Work>
Result attempt(const char *call, Work work, bool needsContext = true) {
  std::scoped_lock lock(mutex);
  require(depth > 0 || !needsContext, call, "no context is current");
  state.calls.emplace_back(call);
  if (state.calls.size() - 1 == state.failingCall)
    return kInjected;
  work();
  return Success;
}

template <typename T> Result make(const char *call, T **out, T value = {}) {
  return attempt(call, [&] {
    *out = new T(std::move(value));
    ++state.alive;
  });
}

template <typename T> Result destroy(T *object) {
  std::scoped_lock lock(mutex);
  delete object;
  --state.alive;
  return Success;
}

/// Does `work` on the stream, if `bytes` from each start are allocated.
template <typename Work>
Result enqueue(const char *call, std::initializer_list<char *> starts,
               size_t bytes, Work work) {
  return attempt(call, [&] {
    for (char *start : starts) {
      auto after = allocations.upper_bound(start);
      require(after != allocations.begin() &&
                  start + bytes <=
                      std::prev(after)->first + std::prev(after)->second,
              call, "the range is not allocated");
    }
    isBusy = true;
    work();
  });
}

template <typename T> std::string spell(const T *values, size_t count) {
  std::string text;
  for (size_t index = 0; index < count; ++index)
    text += (index ? "," : "") + std::to_string(values[index]);
  return text;
}

Result encode(const char *call, EncodedTensorMap *map, int type, uint32_t rank,
              char *start, const uint64_t *extents, const uint64_t *strides,
              const std::string &box, const uint32_t *steps,
              std::array<int, 4> modes) {
  return attempt(call, [&] {
    require(reinterpret_cast<uintptr_t>(map) % 64 == 0, call, "misaligned");
    map->opaque[0] = encodedMaps.size();
    std::memcpy(&map->opaque[1], static_cast<void *>(&start), sizeof(start));
    encodedMaps.push_back(
        "type " + std::to_string(type) + " extents " + spell(extents, rank) +
        " strides " + spell(strides, rank - 1) + " " + box + " steps " +
        spell(steps, rank) + " modes " + spell(modes.data(), modes.size()));
  });
}

size_t count(const std::string &text, const char *word) {
  size_t found = 0;
  for (size_t at = 0; (at = text.find(word, at)) != std::string::npos; ++at)
    ++found;
  return found;
}

Result allocate(const char *call, char **start, size_t bytes) {
  return attempt(call, [&] {
    // The gap after it keeps two allocations from lying end to end.
    *start =
        static_cast<char *>(std::aligned_alloc(256, bytes / 256 * 256 + 256));
    std::memset(*start, 0xEE, bytes);
    allocations[*start] = bytes;
    ++state.alive;
  });
}

/// The allocation that holds `address`, or its part on one side of `seam`.
std::pair<char *, size_t> rangeOf(char *address, size_t seam) {
  auto after = allocations.upper_bound(address);
  if (after == allocations.begin())
    return {};
  auto [base, bytes] = *std::prev(after);
  if (address >= base + bytes)
    return {};
  return address < base + seam ? std::pair(base, seam)
                               : std::pair(base + seam, bytes - seam);
}

MockNode kernelNode(const KernelNodeParameters *given) {
  auto *function = reinterpret_cast<Module *>(given->function);
  require(given->sharedBytes <= function->maxSharedBytes, __func__,
          "too much shared memory");
  const std::string &text = function->text;
  MockNode node{text.substr(0, text.find(' ')), std::to_array(given->grid),
                std::to_array(given->block), given->sharedBytes};
  void **argument = given->arguments;
  for (size_t left = count(text, ".param .u64"); left; --left)
    node.buffers.push_back(*static_cast<char **>(*argument++));
  for (size_t left = count(text, ".param .align"); left; --left) {
    auto *map = static_cast<EncodedTensorMap *>(*argument++);
    node.maps.push_back(encodedMaps.at(map->opaque[0]));
    std::memcpy(static_cast<void *>(&node.mapStarts.emplace_back()),
                &map->opaque[1], sizeof(char *));
  }
  return node;
}

Result addNode(const char *call, MockNode **out, Graph *graph, MockNode node) {
  return attempt(call,
                 [&] { *out = &graph->nodes.emplace_back(std::move(node)); });
}

} // namespace

MockCuda &tosagpu::test::mockCuda() { return state; }

// NOLINTBEGIN(readability-identifier-naming): the driver's names.
extern "C" {

Result cuInit(unsigned) {
  return attempt(__func__, [] {}, /*needsContext=*/false);
}
Result cuDriverGetVersion(int *version) {
  return attempt(__func__, [&] { *version = 12030; }, /*needsContext=*/false);
}
Result cuGetErrorString(Result result, const char **text) {
  *text = result == kInjected ? "an injected fault" : "some other fault";
  return Success;
}

Result cuDeviceGetCount(int *count) {
  return attempt(
      __func__, [&] { *count = state.capabilities.size(); },
      /*needsContext=*/false);
}
Result cuDeviceGet(CuDevice *device, int ordinal) {
  return attempt(
      __func__, [&] { *device = state.capabilities.at(ordinal); },
      /*needsContext=*/false);
}
Result cuDeviceGetName(char *name, int bytes, CuDevice device) {
  return attempt(
      __func__, [&] { std::snprintf(name, bytes, "Mock %d", device); },
      /*needsContext=*/false);
}
Result cuDeviceGetAttribute(int *value, int attribute, CuDevice device) {
  std::map<int, int> values{{16, 132},
                            {18, state.isIntegrated},
                            {75, device / 10},
                            {76, device % 10},
                            {95, state.cooperates},
                            {97, (device == 90 ? 227 : 99) << 10}};
  return attempt(
      __func__, [&] { *value = values.at(attribute); }, /*needsContext=*/false);
}

Result cuDevicePrimaryCtxRetain(void **context, CuDevice) {
  auto retain = [&] {
    *context = &state;
    ++state.alive;
  };
  return attempt(__func__, retain, /*needsContext=*/false);
}
Result cuDevicePrimaryCtxRelease_v2(CuDevice) {
  return destroy<Event>(nullptr);
}
Result cuCtxPushCurrent_v2(void *) {
  auto push = [] {
    ++depth;
    ++state.pushed;
  };
  return attempt(__func__, push, /*needsContext=*/false);
}
Result cuCtxPopCurrent_v2(void **) {
  std::scoped_lock lock(mutex);
  require(depth-- > 0, __func__, "it takes the host's context");
  --state.pushed;
  return Success;
}

Result cuStreamCreate(Event **stream, unsigned) {
  return make(__func__, stream);
}
Result cuStreamDestroy_v2(Event *stream) { return destroy(stream); }
Result cuStreamSynchronize(void *) {
  // A driver reports a fault once the work has ended.
  isBusy = false;
  return depth ? attempt(__func__, [] {}) : Success;
}

Result cuEventCreate(Event **event, unsigned) { return make(__func__, event); }
Result cuEventDestroy_v2(Event *event) { return destroy(event); }
Result cuEventRecord(Event *, void *) {
  return enqueue(__func__, {}, 0, [] {});
}
Result cuEventSynchronize(Event *) {
  return attempt(__func__, [] {});
}
Result cuStreamWaitEvent(void *, Event *, unsigned) {
  return enqueue(__func__, {}, 0, [] {});
}
Result cuEventElapsedTime(float *milliseconds, Event *, Event *) {
  require(!isBusy, __func__, "the events may not have been reached");
  return attempt(__func__, [&] { *milliseconds = 0.5; });
}

Result cuMemAlloc_v2(char **start, size_t bytes) {
  return allocate(__func__, start, bytes);
}
Result cuMemHostAlloc(char **start, size_t bytes, unsigned flags) {
  require(flags == 2, __func__, "kernels could not reach it");
  return allocate(__func__, start, bytes);
}
Result cuMemFree_v2(char *start) {
  require(!isBusy, __func__, "queued work may use it");
  require(allocations.erase(start), __func__, "that is no allocation");
  std::free(start);
  return destroy<Event>(nullptr);
}
Result cuMemFreeHost(char *start) { return cuMemFree_v2(start); }
Result cuMemGetAddressRange_v2(char **base, size_t *bytes, char *address) {
  std::pair<char *, size_t> range = rangeOf(address, state.seam);
  if (!range.first)
    return NotFound;
  return attempt(__func__, [&] { std::tie(*base, *bytes) = range; });
}
Result cuPointerGetAttribute(void *value, int attribute, char *address) {
  require(attribute == 9 || attribute == 11, __func__, "unknown attribute");
  return attempt(__func__, [&] {
    if (attribute == 9)
      *static_cast<int *>(value) = state.owner;
    else
      *static_cast<char **>(value) =
          rangeOf(address, state.isOneReservation ? 0 : state.seam).first;
  });
}
Result cuMemcpyHtoDAsync_v2(char *to, const char *from, size_t bytes, void *) {
  return enqueue(__func__, {to}, bytes, [&] { std::memcpy(to, from, bytes); });
}
Result cuMemcpyDtoHAsync_v2(char *to, char *from, size_t bytes, void *) {
  return enqueue(__func__, {from}, bytes,
                 [&] { std::memcpy(to, from, bytes); });
}
Result cuMemcpyDtoDAsync_v2(char *to, char *from, size_t bytes, void *) {
  return enqueue(__func__, {to, from}, bytes,
                 [&] { std::memcpy(to, from, bytes); });
}
Result cuMemsetD32Async(char *to, unsigned word, size_t words, void *) {
  return enqueue(__func__, {to}, 4 * words, [&] {
    std::fill_n(reinterpret_cast<unsigned *>(to), words, word);
  });
}

/// Text without a parameter does not compile.
Result cuModuleLoadDataEx(Module **module, const char *text, unsigned count,
                          const int *options, void **values) {
  if (std::strstr(text, ".param"))
    return make(__func__, module, {text});
  require(count == 2 && options[0] == 5 && options[1] == 6, __func__, "no log");
  std::snprintf(static_cast<char *>(values[0]),
                reinterpret_cast<size_t>(values[1]), "line 1; error: nonsense");
  return kInvalidPtx;
}
Result cuModuleUnload(Module *module) {
  require(!isBusy, __func__, "its kernel may be running");
  return destroy(module);
}
Result cuModuleGetFunction(Module **function, Module *module,
                           const char *name) {
  require(std::strcmp(name, "kernel") == 0, __func__, "no such entry");
  return attempt(__func__, [&] { *function = module; });
}
Result cuFuncSetAttribute(Module *function, int attribute, int value) {
  require(attribute == 8, __func__, "unknown attribute");
  return attempt(__func__, [&] { function->maxSharedBytes = value; });
}
Result cuOccupancyMaxActiveBlocksPerMultiprocessor(int *count, Module *, int,
                                                   size_t) {
  return attempt(__func__, [&] { *count = state.workgroupsPerCore; });
}

Result cuTensorMapEncodeTiled(EncodedTensorMap *map, int type, uint32_t rank,
                              char *start, const uint64_t *extents,
                              const uint64_t *strides, const uint32_t *box,
                              const uint32_t *steps, int interleave,
                              int swizzle, int promotion, int fill) {
  return encode(__func__, map, type, rank, start, extents, strides,
                "box " + spell(box, rank), steps,
                {interleave, swizzle, promotion, fill});
}
Result cuTensorMapEncodeIm2col(EncodedTensorMap *map, int type, uint32_t rank,
                               char *start, const uint64_t *extents,
                               const uint64_t *strides, const int *lower,
                               const int *upper, uint32_t channels,
                               uint32_t pixels, const uint32_t *steps,
                               int interleave, int swizzle, int promotion,
                               int fill) {
  std::string box = "corners " + spell(lower, rank - 2) + " " +
                    spell(upper, rank - 2) + " channels " +
                    spell(&channels, 1) + " pixels " + spell(&pixels, 1);
  return encode(__func__, map, type, rank, start, extents, strides, box, steps,
                {interleave, swizzle, promotion, fill});
}

Result cuGraphCreate(Graph **graph, unsigned) { return make(__func__, graph); }
Result cuGraphDestroy(Graph *graph) { return destroy(graph); }
Result cuGraphAddKernelNode_v2(MockNode **out, Graph *graph, void *, size_t,
                               const KernelNodeParameters *given) {
  return addNode(__func__, out, graph, kernelNode(given));
}
Result cuGraphAddEmptyNode(MockNode **out, Graph *graph, void *, size_t) {
  return addNode(__func__, out, graph, {"join"});
}
Result cuGraphAddEventRecordNode(MockNode **out, Graph *graph, void *, size_t,
                                 Event *) {
  return addNode(__func__, out, graph, {"mark"});
}
Result cuGraphKernelNodeSetAttribute(MockNode *node, int attribute,
                                     const int *value) {
  require(attribute == 2, __func__, "unknown attribute");
  return attempt(__func__, [&] { node->cooperative = *value; });
}
Result cuGraphAddDependencies_v2(Graph *graph, MockNode *const *from,
                                 MockNode *const *to, const EdgeData *edges,
                                 size_t count) {
  for (size_t i = 0; i < count; ++i) {
    require(graph->linked.insert({from[i], to[i]}).second, __func__,
            "the edge exists");
    require(edges[i].type == edges[i].fromPort &&
                (!edges[i].type || (from[i]->grid[0] && to[i]->grid[0])),
            __func__, "a programmatic edge needs its port, and two kernels");
    graph->edges.push_back(from[i]->name + (edges[i].type ? "~" : ">") +
                           to[i]->name);
  }
  return attempt(__func__, [] {});
}
Result cuGraphInstantiateWithFlags(MockGraph **out, Graph *graph,
                                   unsigned long long) {
  MockGraph made{{graph->nodes.begin(), graph->nodes.end()}, graph->edges};
  for (const MockNode &node : graph->nodes)
    made.handles.push_back(&node);
  return make(__func__, out, std::move(made));
}
Result cuGraphExecKernelNodeSetParams_v2(MockGraph *graph, MockNode *handle,
                                         const KernelNodeParameters *given) {
  MockNode node = kernelNode(given);
  node.cooperative = handle->cooperative;
  require(node.name == handle->name, __func__, "the kernel differs");
  return attempt(__func__, [&] {
    graph->nodes.at(std::ranges::find(graph->handles, handle) -
                    graph->handles.begin()) = node;
  });
}
Result cuGraphExecDestroy(MockGraph *graph) { return destroy(graph); }
Result cuGraphLaunch(MockGraph *graph, void *stream) {
  graph->stream = stream;
  return enqueue(__func__, {}, 0, [&] { state.launched.push_back(*graph); });
}
}
// NOLINTEND(readability-identifier-naming)
