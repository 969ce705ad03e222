//===- ReadProgram.cpp - From a .tgp file to a Program --------------------===//

#include "Program/FileLayout.h"
#include "Program/Program.h"
#include "Program/ProgramFile_generated.h"
#include "Support/Failure.h"
#include "Support/FileFormat.h"

using namespace tosagpu;
using llvm::Error;
using llvm::Expected;
using llvm::StringRef;

static constexpr const char *kDamaged = "this program is damaged";

static Error damaged(const llvm::Twine &fault) {
  return fail(FailureKind::BadInput, "{0}: {1}", kDamaged, fault);
}

static Error newer(const llvm::Twine &what) {
  return fail(FailureKind::BadInput,
              "this program needs a newer tosa-gpu: it has {0}", what);
}

namespace {

/// Copies a description whose offsets have been verified.
class Reader {
public:
  /// `budget` is the size of the description, and `data` all that follows it.
  Reader(uint64_t budget, StringRef data)
      : budget(budget), data(data), position(tgp::kDescriptionStart + budget),
        dataStart(llvm::alignTo(position, tgp::kAlignment)) {}

  Expected<Program> read(const tgp::Program &from) &&;

private:
  /// Charges a copy against the description's size. Parts of a crafted
  /// flatbuffer may overlap, so that copying a small one could fill memory.
  bool spend(uint64_t bytes) {
    overBudget |= bytes > budget;
    budget -= overBudget ? budget : bytes;
    return !overBudget;
  }
  std::string copy(const flatbuffers::String *text) {
    return spend(text->size()) ? text->str() : "";
  }
  /// The verifier does not check that a vector is aligned.
  template <typename Word = uint32_t, typename T>
  std::vector<Word> copyWords(const flatbuffers::Vector<T> *items) {
    uint64_t bytes = uint64_t{items->size()} * sizeof(T);
    std::vector<Word> words(spend(bytes) ? bytes / sizeof(Word) : 0);
    std::copy_n(items->Data(), words.size() * sizeof(Word),
                reinterpret_cast<uint8_t *>(words.data()));
    return words;
  }

  template <typename From, typename To>
  Error readAll(const flatbuffers::Vector<From> *from, std::vector<To> &to) {
    for (const auto *part : *from) {
      Error error = read(*part, to.emplace_back());
      if (!spend(sizeof(flatbuffers::uoffset_t))) {
        llvm::consumeError(std::move(error));
        return damaged("parts of its description overlap");
      }
      if (error)
        return error;
    }
    return Error::success();
  }

  Error read(const tgp::Port &from, Port &to);
  Error read(const tgp::Buffer &from, Buffer &to);
  Error read(const tgp::TensorMap &from, TensorMap &to);
  Error read(const tgp::Kernel &from, KernelBinary &to);
  Error read(const tgp::Dispatch &from, Dispatch &to);
  Error read(const tgp::Segment &from, Segment &to);
  Expected<llvm::ArrayRef<char>> take(const tgp::Span &span);

  uint64_t budget;
  bool overBudget = false;
  /// What is left of the file, from `position` on.
  StringRef data;
  uint64_t position, dataStart;
  uint32_t nextDispatch = 0;
};

} // namespace

/// Spans follow each other, so that every byte of the file is checked once.
Expected<llvm::ArrayRef<char>> Reader::take(const tgp::Span &span) {
  uint64_t start = llvm::alignTo(position, tgp::kAlignment);
  uint64_t padding = start - position;
  if (span.offset() != start - dataStart || padding > data.size() ||
      span.size() > data.size() - padding)
    return damaged("a weight lies out of place");
  if (!data.take_front(padding).ltrim('\0').empty())
    return damaged("the padding before byte " + llvm::Twine(start) +
                   " is not zero");
  llvm::ArrayRef<char> bytes(data.data() + padding, span.size());
  if (tgp::checksumOf(bytes) != span.checksum())
    return damaged("the weight at byte " + llvm::Twine(start) +
                   " does not match its checksum");
  data = data.drop_front(padding + span.size());
  position = start + span.size();
  return bytes;
}

Error Reader::read(const tgp::Port &from, Port &to) {
  llvm::append_range(to.spec.shape, copyWords(from.shape()));
  to.buffer = from.buffer();
  std::string type = copy(from.type());
  return to.setType(type) ? Error::success()
                          : newer("elements of type '" + type + "'");
}

Error Reader::read(const tgp::Buffer &from, Buffer &to) {
  auto kind = static_cast<size_t>(from.kind());
  if (kind >= tgp::kBufferKinds.size())
    return newer("a buffer of kind " + llvm::Twine(kind));
  to = {tgp::kBufferKinds[kind], from.bytes(), from.offset(), {}, from.whole()};
  return from.contents() ? take(*from.contents()).moveInto(to.contents)
                         : Error::success();
}

Error Reader::read(const tgp::TensorMap &from, TensorMap &to) {
  to = {.buffer = from.buffer(),
        .elementBytes = from.element_bytes(),
        .offset = from.offset(),
        .extents = copyWords(from.extents()),
        .strides = copyWords(from.strides()),
        .box = copyWords(from.box()),
        .steps = copyWords(from.steps()),
        .swizzle = from.swizzle()};
  llvm::append_range(to.lowerCorner, copyWords(from.lower_corner()));
  llvm::append_range(to.upperCorner, copyWords(from.upper_corner()));
  return Error::success();
}

Error Reader::read(const tgp::Kernel &from, KernelBinary &to) {
  const flatbuffers::Vector<uint8_t> *code = from.code();
  if (std::string language = copy(from.language()); language == tgp::kSpirv) {
    if (code->size() % sizeof(uint32_t))
      return damaged("a kernel ends within a word");
    to.spirv = copyWords(code);
  } else if (language != tgp::kPtx) {
    return newer("kernels in '" + language + "'");
  } else if (spend(code->size())) {
    to.ptx.text.assign(code->Data(), code->Data() + code->size());
  }
  if (from.tensor_maps())
    if (Error error = readAll(from.tensor_maps(), to.ptx.maps))
      return error;
  to.ptx.resident = from.resident();
  to.ptx.startsEarly = from.starts_early();
  to.key = copy(from.key());
  to.bufferCount = from.buffer_count();
  to.constantCount = from.constant_count();

  Requirements &needs = to.requirements;
  needs.localSize = from.workgroup_size();
  needs.sharedBytes = from.shared_bytes();
  for (const tgp::Feature *feature : *from.features()) {
    std::string wanted = copy(feature->name());
    bool isKnown = false;
    tgp::forEachFeature(needs.features, [&](StringRef name, auto &value) {
      if (name == wanted) {
        value = feature->value();
        isKnown = value == feature->value();
      }
    });
    if (!isKnown)
      return newer("a kernel that needs '" + wanted + "'");
  }
  if (const tgp::MatrixUnit *unit = from.matrix_unit()) {
    std::string name = copy(unit->operand());
    std::optional<ElementType> operand = parseEnum<ElementType>(name);
    if (!operand)
      return newer("matrix units for '" + name + "'");
    needs.matrixUnit = {*operand, unit->m(), unit->n(), unit->k()};
  }
  return Error::success();
}

Error Reader::read(const tgp::Dispatch &from, Dispatch &to) {
  to = {.kernel = from.kernel(),
        .constants = copyWords(from.constants()),
        .buffers = copyWords(from.buffers()),
        .grid = {from.grid()->x(), from.grid()->y(), from.grid()->z()},
        .barrierBefore = from.barrier(),
        .loopIterations = from.loop_iterations(),
        .location = copy(from.location()),
        .bytesMoved = from.bytes_moved(),
        .flops = from.flops()};
  if (from.offsets())
    to.offsets = copyWords<uint64_t>(from.offsets());
  return Error::success();
}

Error Reader::read(const tgp::Segment &from, Segment &to) {
  to = {.begin = std::exchange(nextDispatch, from.end()),
        .end = from.end(),
        .next = from.next(),
        .condition = from.condition(),
        .otherwise = from.otherwise(),
        .location = copy(from.location())};
  return Error::success();
}

Expected<Program> Reader::read(const tgp::Program &from) && {
  Program to{.name = copy(from.name()), .target = copy(from.target())};
  to.setupCount = nextDispatch = from.setup_count();
  to.arenaBytes = from.arena_bytes();
  if (Error error = readAll(from.arguments(), to.arguments))
    return error;
  if (Error error = readAll(from.results(), to.results))
    return error;
  if (Error error = readAll(from.buffers(), to.buffers))
    return error;
  if (Error error = readAll(from.kernels(), to.kernels))
    return error;
  if (Error error = readAll(from.dispatches(), to.dispatches))
    return error;
  if (Error error = readAll(from.segments(), to.segments))
    return error;
  if (!data.empty())
    return damaged("it goes on after its last weight");
  if (Error error = verifyProgram(to))
    return atPlace(kDamaged, std::move(error));
  return to;
}

/// Checks the header, and returns the description.
static Expected<StringRef> findDescription(StringRef file, uint32_t &version) {
  if (!isProgramFile(file)) {
    if (Error error = refuseKnownFormat(file, FileRole::Program))
      return error;
    return fail(FailureKind::BadInput,
                "this is not a compiled program; tosa-compile makes one");
  }
  if (file.size() < tgp::kDescriptionStart)
    return damaged("it ends within its header");
  if (!file.starts_with(tgp::kMagic))
    return damaged(
        "its first bytes have changed, as when a file is copied as text");
  tgp::Header header;
  std::memcpy(&header, file.data() + tgp::kMagic.size(), sizeof(header));
  version = header.version;
  if (version > tgp::kVersion)
    return newer(
        llvm::formatv("format version {0}, and this release reads up to {1}",
                      version, tgp::kVersion));
  if (version == 0)
    return damaged("it has format version 0");
  if (uint64_t stated = header.fileBytes; stated != file.size())
    return damaged(llvm::formatv("expected {0} bytes, but it has {1}", stated,
                                 file.size()));

  StringRef description =
      file.substr(tgp::kDescriptionStart, header.descriptionBytes);
  if (description.size() != header.descriptionBytes ||
      description.size() >= FLATBUFFERS_MAX_BUFFER_SIZE ||
      tgp::checksumOf({description.begin(), description.end()}) !=
          header.descriptionChecksum)
    return damaged("its description does not match its checksum");
  return description;
}

bool tosagpu::isProgramFile(StringRef bytes) {
  // The rest of the magic number may have been spoilt.
  return bytes.starts_with(tgp::kMagic.take_front(4));
}

Expected<Program>
tosagpu::readProgram(std::unique_ptr<llvm::MemoryBuffer> file) {
  uint32_t version = 0;
  Expected<StringRef> description = findDescription(file->getBuffer(), version);
  if (!description)
    return description.takeError();
  // The copy is aligned, and cannot change once it is verified.
  std::vector<uint8_t> copy(description->bytes_begin(),
                            description->bytes_end());
  flatbuffers::Verifier verifier(copy.data(), copy.size(), /*max_depth=*/8,
                                 /*max_tables=*/copy.size() /
                                     sizeof(flatbuffers::uoffset_t));
  if (!tgp::VerifyProgramBuffer(verifier))
    return damaged("an offset in its description is wrong");

  StringRef data =
      file->getBuffer().drop_front(tgp::kDescriptionStart + copy.size());
  Expected<Program> program =
      Reader(copy.size(), data).read(*tgp::GetProgram(copy.data()));
  if (!program)
    return program;
  // The checksum does not cover the version.
  if (version != tgp::versionFor(*program))
    return damaged(llvm::formatv(
        "it has format version {0}, but its contents are those of version {1}",
        version, tgp::versionFor(*program)));
  program->storage = std::move(file);
  return program;
}
