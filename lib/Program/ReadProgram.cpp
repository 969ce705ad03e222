//===- ReadProgram.cpp - From a .tgp file to programs ---------------------===//

#include "Base/Fault.h"
#include "Base/FileFormat.h"
#include "Base/Parallel.h"
#include "Program/FileLayout.h"
#include "Program/ProgramFile.h"
#include "Program/ProgramFile_generated.h"

#include <filesystem>
#include <map>
#include <set>

using namespace tosagpu;
namespace fs = std::filesystem;

static constexpr const char *kDamaged = "this program is damaged";

template <typename... Args>
static Fault damaged(fmt::format_string<const Args &...> text,
                     const Args &...args) {
  return badInput(text, args...).at(kDamaged);
}

template <typename... Args>
static Fault newer(fmt::format_string<const Args &...> text,
                   const Args &...args) {
  return badInput("this program needs a newer tosa-gpu: it has {}",
                  formatted(text, args...));
}

namespace {

/// Copies a description whose offsets have been verified.
class Reader {
public:
  /// `budget` is the size of the description.
  Reader(HeldBytes file, uint64_t budget)
      : file(file.bytes), budget(budget),
        position(tgp::kDescriptionStart + budget),
        dataStart(alignUp(position, tgp::kAlignment)) {
    held->push_back(std::move(file));
  }

  std::vector<Program> read(const tgp::Program &root,
                            const WeightFinder &findWeights);

  /// The one that the writer gives such contents.
  uint32_t version = 1;

private:
  struct Weight {
    Bytes bytes;
    uint64_t checksum;
  };
  /// The index in `held` of a weight's file, and its first byte there.
  using Origin = std::pair<size_t, uint64_t>;

  /// Charges a copy against the description's size. Parts of a crafted
  /// flatbuffer may overlap, so that copying a small one could fill memory.
  void spend(uint64_t bytes) {
    if (bytes > budget)
      throw damaged("parts of its description overlap");
    budget -= bytes;
  }
  std::string copy(const flatbuffers::String *text) {
    spend(text ? text->size() : 0);
    return text ? text->str() : "";
  }
  /// The verifier does not check that a vector is aligned.
  template <typename Word, typename T>
  std::vector<Word> copyAs(const flatbuffers::Vector<T> *items) {
    if (!items)
      return {};
    uint64_t bytes = uint64_t{items->size()} * sizeof(T);
    spend(bytes);
    std::vector<Word> words(bytes / sizeof(Word));
    std::copy_n(items->Data(), words.size() * sizeof(Word),
                reinterpret_cast<uint8_t *>(words.data()));
    return words;
  }
  template <typename T>
  std::vector<T> copy(const flatbuffers::Vector<T> *items) {
    return copyAs<T>(items);
  }

  template <typename From>
  auto readAll(const flatbuffers::Vector<flatbuffers::Offset<From>> *from) {
    std::vector<decltype(read(*from->Get(0)))> parts;
    for (size_t index = 0; from && index < from->size(); ++index) {
      spend(sizeof(flatbuffers::uoffset_t));
      parts.push_back(read(*from->Get(index)));
    }
    return parts;
  }

  Port read(const tgp::Port &from);
  Buffer read(const tgp::Buffer &from);
  TensorMap read(const tgp::TensorMap &from);
  KernelBinary read(const tgp::Kernel &from);
  Dispatch read(const tgp::Dispatch &from);
  Segment read(const tgp::Segment &from);
  Program read(const tgp::Program &from);

  Bytes takeInside(const tgp::Span &span);
  Bytes takeOutside(const tgp::Span &span, uint32_t index);
  Bytes note(Origin origin, Weight weight);
  void verifyWeights() const;

  Bytes file;
  uint64_t budget, position, dataStart;
  uint32_t nextDispatch = 0;
  /// The .tgp file, and then the files that it names.
  std::shared_ptr<std::vector<HeldBytes>> held =
      std::make_shared<std::vector<HeldBytes>>();
  std::vector<std::string> fileNames;
  std::map<Origin, Weight> weights;
};

} // namespace

//===----------------------------------------------------------------------===//
// Weights
//===----------------------------------------------------------------------===//

/// Remembers a weight, so that it is checked once however many buffers have it.
Bytes Reader::note(Origin origin, Weight weight) {
  const Weight &known = weights.try_emplace(origin, weight).first->second;
  if (known.bytes.size() != weight.bytes.size() ||
      known.checksum != weight.checksum)
    throw damaged("a weight lies out of place");
  return weight.bytes;
}

/// A span is the next, or an earlier one again, so every byte is checked.
Bytes Reader::takeInside(const tgp::Span &span) {
  uint64_t start = saturatingAdd(dataStart, span.offset());
  bool isRepeated = weights.contains({0, start});
  if ((!isRepeated && start != alignUp(position, tgp::kAlignment)) ||
      saturatingAdd(start, span.size()) > file.size())
    throw damaged("a weight lies out of place");
  if (isRepeated) {
    version = tgp::kModuleVersion;
  } else {
    if (std::ranges::any_of(file.subspan(position, start - position),
                            std::identity()))
      throw damaged("the padding before byte {} is not zero", start);
    position = start + span.size();
  }
  return note({0, start}, {file.subspan(start, span.size()), span.checksum()});
}

Bytes Reader::takeOutside(const tgp::Span &span, uint32_t index) {
  if (index >= fileNames.size())
    throw damaged("a weight names no file");
  Bytes other = (*held)[index + 1].bytes;
  if (saturatingAdd(span.offset(), span.size()) > other.size())
    throw badInput("{} is shorter than when this program was compiled",
                   fileNames[index]);
  version = tgp::kModuleVersion;
  return note({index + 1, span.offset()},
              {other.subspan(span.offset(), span.size()), span.checksum()});
}

void Reader::verifyWeights() const {
  std::vector<std::pair<Origin, Weight>> all(weights.begin(), weights.end());
  forEachInParallel(all.size(), [&](size_t index) {
    const auto &[origin, weight] = all[index];
    if (checksumOf(weight.bytes) == weight.checksum)
      return;
    if (origin.first == 0)
      throw damaged("the weight at byte {} does not match its checksum",
                    origin.second);
    throw badInput("{} has changed since this program was compiled: the weight "
                   "at byte {} does not match its checksum",
                   fileNames[origin.first - 1], origin.second);
  });
}

std::string tosagpu::pathBeside(const std::string &path,
                                const std::string &name) {
  // Names count from where the file really lies, and not from a link to it.
  std::error_code ignored;
  return (fs::weakly_canonical(path, ignored).parent_path() / name)
      .lexically_normal();
}

HeldBytes tosagpu::holdWeights(const std::string &path) {
  if (std::error_code ignored; fs::is_other(path, ignored))
    throw badInput("cannot read {}: it is no regular file", path);
  return holdFile(path);
}

//===----------------------------------------------------------------------===//
// The description
//===----------------------------------------------------------------------===//

Port Reader::read(const tgp::Port &from) {
  std::vector<uint32_t> shape = copy(from.shape());
  Port to{.spec = {{shape.begin(), shape.end()}},
          .buffer = from.buffer(),
          .name = copy(from.name()),
          .quantization = {copy(from.scales()), copy(from.zero_points()),
                           from.axis()}};
  if (std::string type = copy(from.type()); !to.setType(type))
    throw newer("elements of type '{}'", type);
  return to;
}

Buffer Reader::read(const tgp::Buffer &from) {
  auto kind = static_cast<size_t>(from.kind());
  if (kind >= tgp::kBufferKinds.size())
    throw newer("a buffer of kind {}", kind);
  Buffer to{
      tgp::kBufferKinds[kind], from.bytes(), from.offset(), {}, from.whole()};
  if (const tgp::Span *span = from.contents()) {
    to.contents =
        from.file() ? takeOutside(*span, *from.file()) : takeInside(*span);
    to.checksum = span->checksum();
  }
  return to;
}

TensorMap Reader::read(const tgp::TensorMap &from) {
  return {.buffer = from.buffer(),
          .elementBytes = from.element_bytes(),
          .offset = from.offset(),
          .extents = copy(from.extents()),
          .strides = copy(from.strides()),
          .box = copy(from.box()),
          .steps = copy(from.steps()),
          .lowerCorner = copy(from.lower_corner()),
          .upperCorner = copy(from.upper_corner()),
          .swizzle = from.swizzle()};
}

KernelBinary Reader::read(const tgp::Kernel &from) {
  KernelBinary to{.key = copy(from.key()),
                  .bufferCount = from.buffer_count(),
                  .constantCount = from.constant_count(),
                  .ptx = {.maps = readAll(from.tensor_maps()),
                          .resident = from.resident(),
                          .startsEarly = from.starts_early(),
                          .elastic = from.elastic()},
                  .readCount = from.read_count()};
  const flatbuffers::Vector<uint8_t> *code = from.code();
  if (std::string language = copy(from.language()); language == tgp::kSpirv) {
    if (code->size() % sizeof(uint32_t))
      throw damaged("a kernel ends within a word");
    to.spirv = copyAs<uint32_t>(code);
  } else if (language == tgp::kPtx) {
    spend(code->size());
    to.ptx.text.assign(code->Data(), code->Data() + code->size());
  } else {
    throw newer("kernels in '{}'", language);
  }

  Requirements &needs = to.requirements;
  needs.localSize = from.workgroup_size();
  needs.sharedBytes = from.shared_bytes();
  for (const tgp::Feature *feature : *from.features()) {
    std::string wanted = copy(feature->name());
    bool isKnown = false;
    tgp::forEachFeature(needs.features, [&](const char *name, auto &value) {
      if (name == wanted) {
        value = feature->value();
        isKnown = value == feature->value();
      }
    });
    if (!isKnown)
      throw newer("a kernel that needs '{}'", wanted);
  }
  if (const tgp::MatrixUnit *unit = from.matrix_unit()) {
    std::string name = copy(unit->operand());
    std::optional<ElementType> operand = parseEnum<ElementType>(name);
    if (!operand)
      throw newer("matrix units for '{}'", name);
    needs.matrixUnit = {*operand, unit->m(), unit->n(), unit->k()};
  }
  return to;
}

Dispatch Reader::read(const tgp::Dispatch &from) {
  return {.kernel = from.kernel(),
          .constants = copy(from.constants()),
          .buffers = copy(from.buffers()),
          .grid = {from.grid()->x(), from.grid()->y(), from.grid()->z()},
          .barrierBefore = from.barrier(),
          .loopIterations = from.loop_iterations(),
          .location = copy(from.location()),
          .bytesMoved = from.bytes_moved(),
          .flops = from.flops(),
          .offsets = copy(from.offsets())};
}

Segment Reader::read(const tgp::Segment &from) {
  return {.begin = std::exchange(nextDispatch, from.end()),
          .end = from.end(),
          .next = from.next(),
          .condition = from.condition(),
          .otherwise = from.otherwise(),
          .location = copy(from.location())};
}

Program Reader::read(const tgp::Program &from) {
  nextDispatch = from.setup_count();
  return {.name = copy(from.name()),
          .target = copy(from.target()),
          .arguments = readAll(from.arguments()),
          .results = readAll(from.results()),
          .buffers = readAll(from.buffers()),
          .kernels = readAll(from.kernels()),
          .dispatches = readAll(from.dispatches()),
          .setupCount = from.setup_count(),
          .segments = readAll(from.segments()),
          .arenaBytes = from.arena_bytes(),
          .variables = readAll(from.variables()),
          .storage = held,
          .alternative = from.alternative(),
          .maxRegisters = from.max_registers()};
}

std::vector<Program> Reader::read(const tgp::Program &root,
                                  const WeightFinder &findWeights) {
  for (size_t index = 0; root.files() && index < root.files()->size();
       ++index) {
    const std::string &name =
        fileNames.emplace_back(copy(root.files()->Get(index)));
    if (!findWeights)
      throw badInput("this program's weights are in {}, so it can be loaded "
                     "only by its path",
                     name);
    held->push_back(
        within("this program's weights", [&] { return findWeights(name); }));
  }

  std::vector<Program> programs;
  programs.push_back(read(root));
  std::ranges::move(readAll(root.others()), std::back_inserter(programs));
  if (programs.size() > 1)
    version = tgp::kModuleVersion;
  if (position != file.size())
    throw damaged("it goes on after its last weight");
  std::map<uint32_t, std::set<std::string>> signatures{{0, {}}};
  for (const Program &program : programs) {
    within(kDamaged, [&] { verifyProgram(program); });
    if (!signatures[program.alternative].insert(program.signature()).second)
      throw damaged("it has {} twice", program.signature());
    version = std::max(version, tgp::versionFor(program));
  }
  for (const auto &[alternative, functions] : signatures)
    if (functions != signatures[0])
      throw damaged("its targets have different functions");
  verifyWeights();
  return programs;
}

static tgp::Header readHeader(std::string_view file) {
  if (!isProgramFile(file))
    throw badInput("{}", whyMisused(file, FileRole::Program)
                             .value_or("this is not a compiled program; "
                                       "tosa-compile makes one"));
  if (file.size() < tgp::kDescriptionStart)
    throw damaged("it ends within its header");
  if (!file.starts_with(tgp::kMagic))
    throw damaged(
        "its first bytes have changed, as when a file is copied as text");
  tgp::Header header;
  std::memcpy(&header, file.data() + tgp::kMagic.size(), sizeof(header));
  if (header.version > tgp::kVersion)
    throw newer("format version {}, and this release reads up to {}",
                header.version, tgp::kVersion);
  if (header.version == 0)
    throw damaged("it has format version 0");
  if (header.fileBytes != file.size())
    throw damaged("expected {} bytes, but it has {}", header.fileBytes,
                  file.size());
  return header;
}

bool tosagpu::isProgramFile(std::string_view bytes) {
  // The rest of the magic number may have been spoilt.
  return bytes.starts_with(tgp::kMagic.substr(0, 4));
}

std::vector<Program> tosagpu::readPrograms(HeldBytes file,
                                           const WeightFinder &findWeights) {
  std::string_view bytes(file.bytes.data(), file.bytes.size());
  tgp::Header header = readHeader(bytes);
  bytes = bytes.substr(tgp::kDescriptionStart, header.descriptionBytes);
  if (bytes.size() != header.descriptionBytes ||
      bytes.size() >= FLATBUFFERS_MAX_BUFFER_SIZE ||
      checksumOf(bytes) != header.descriptionChecksum)
    throw damaged("its description does not match its checksum");

  // The copy is aligned, and cannot change once it is verified.
  std::vector<uint8_t> copy(bytes.begin(), bytes.end());
  flatbuffers::Verifier verifier(copy.data(), copy.size(), /*max_depth=*/8,
                                 /*max_tables=*/copy.size() /
                                     sizeof(flatbuffers::uoffset_t));
  if (!tgp::VerifyProgramBuffer(verifier))
    throw damaged("an offset in its description is wrong");

  Reader reader(std::move(file), copy.size());
  std::vector<Program> programs =
      reader.read(*tgp::GetProgram(copy.data()), findWeights);
  // The checksum does not cover the version.
  if (header.version != reader.version)
    throw damaged(
        "it has format version {}, but its contents are those of version {}",
        header.version, reader.version);
  return programs;
}
