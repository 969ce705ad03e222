//===- TargetFile.cpp - Device descriptions as JSON -----------------------===//

#include "Support/TargetFile.h"

#include "Support/Failure.h"
#include "Support/MapFile.h"

#include "llvm/ADT/StringSet.h"
#include "llvm/Support/MathExtras.h"

using namespace tosagpu;
namespace json = llvm::json;
using llvm::StringRef;

static constexpr uint32_t kFormatVersion = 1;

json::Value tosagpu::toJSON(const Target &target) {
  json::Array units;
  for (const MatrixUnit &unit : target.matrixUnits)
    units.push_back(json::Object{{"operand", StringRef(nameOf(unit.operand))},
                                 {"m", unit.m},
                                 {"n", unit.n},
                                 {"k", unit.k}});
  const Features &features = target.features;
  json::Object description{
      {"format_version", kFormatVersion},
      {"name", json::fixUTF8(target.name)},
      {"features", json::Object{{"round_to_even", features.roundToEven},
                                {"half", features.half},
                                {"half_subnormals", features.halfSubnormals},
                                {"narrow_stores", features.narrowStores},
                                {"subgroup_size", features.subgroupSize}}},
      {"matrix_units", std::move(units)},
      {"max_workgroup_size", target.maxWorkgroupSize},
      {"max_shared_bytes", target.maxSharedBytes},
      {"max_grid", json::Array(target.maxGrid)},
      {"max_allocation_bytes", target.maxAllocationBytes},
      {"max_loop_iterations", target.maxLoopIterations},
      {"compute_units", target.computeUnits}};
  // Older releases refuse these, so each is left out where it has its default.
  if (features.isPtx()) {
    (*description.getObject("features"))["sm"] = features.sm;
    description["resident_grids"] = target.residentGrids;
  }
  for (auto [name, feature] : kSpirvFeatures)
    if (features.*feature)
      (*description.getObject("features"))[StringRef(name)] = true;
  if (target.mixedDotsOnly)
    description["mixed_dots_only"] = true;
  if (target.packedHalves)
    description["packed_halves"] = true;
  if (target.maxRegisters)
    description["max_registers"] = target.maxRegisters;
  if (target.memory != MemoryKind::Dedicated)
    description["memory"] = StringRef(nameOf(target.memory));
  return description;
}

namespace {

/// The integers that a field may hold.
struct Range {
  uint64_t least, most;
  bool powerOfTwo = false;
  bool orZero = false;

  bool contains(uint64_t value) const {
    return (orZero && value == 0) ||
           (least <= value && value <= most &&
            (!powerOfTwo || llvm::isPowerOf2_64(value)));
  }

  std::string str() const {
    return llvm::formatv("{0}{1} from {2} to {3}", orZero ? "0, or " : "",
                         powerOfTwo ? "a power of two" : "an integer", least,
                         most);
  }
};

/// Reads one JSON value. After a fault it yields harmless defaults, so that
/// callers need not branch, and only the first fault is kept.
class Field {
public:
  Field(const json::Value *value, std::string path, std::string &fault)
      : value(value), path(std::move(path)), fault(fault) {}

  void require(bool condition, const llvm::Twine &complaint) const {
    if (!condition && fault.empty())
      fault = ((path.empty() ? "the description" : "'" + path + "'") + " " +
               complaint)
                  .str();
  }

  bool boolean() const {
    std::optional<bool> result = value ? value->getAsBoolean() : std::nullopt;
    require(result.has_value(), "must be true or false");
    return result.value_or(false);
  }

  StringRef string() const {
    auto result = value ? value->getAsString() : std::nullopt;
    require(result.has_value(), "must be a string");
    return result.value_or("");
  }

  uint64_t integer(Range range) const {
    auto result = value ? value->getAsUINT64() : std::nullopt;
    require(result && range.contains(*result), "must be " + range.str());
    return result.value_or(0);
  }

  std::vector<Field> elements() const {
    const json::Array *array = value ? value->getAsArray() : nullptr;
    require(array, "must be an array");
    std::vector<Field> fields;
    for (size_t i = 0; array && i < array->size(); ++i)
      fields.emplace_back(&(*array)[i], llvm::formatv("{0}[{1}]", path, i),
                          fault);
    return fields;
  }

  Field operator[](StringRef key) {
    require(object(), "must be an object");
    allow(key);
    Field member = at(key);
    member.require(member.value, "is missing");
    return member;
  }

  bool has(StringRef key) const { return at(key).value; }

  /// A boolean that may be left out.
  bool flag(StringRef key) { return has(key) && (*this)[key].boolean(); }

  void allow(StringRef key) { known.insert(key); }

  /// A misspelt key must not pass for a feature that is switched off.
  void refuseOtherKeys() const {
    if (object())
      for (const auto &member : *object())
        at(member.first)
            .require(known.contains(member.first), "is not a known field");
  }

private:
  const json::Object *object() const {
    return value ? value->getAsObject() : nullptr;
  }

  Field at(StringRef key) const {
    return {object() ? object()->get(key) : nullptr,
            (path + (path.empty() ? "" : ".") + key).str(), fault};
  }

  const json::Value *value;
  std::string path;
  std::string &fault;
  llvm::StringSet<> known;
};

} // namespace

static Features readFeatures(Field field) {
  Features features;
  features.roundToEven = field["round_to_even"].boolean();
  features.half = field["half"].boolean();
  features.halfSubnormals = field["half_subnormals"].boolean();
  field["half_subnormals"].require(features.half || !features.halfSubnormals,
                                   "must be false without 'half'");
  features.narrowStores = field["narrow_stores"].boolean();
  features.subgroupSize = field["subgroup_size"].integer(
      {.least = 1, .most = 128, .powerOfTwo = true, .orZero = true});
  for (auto [name, feature] : kSpirvFeatures)
    features.*feature = field.flag(name);
  field.require(!features.knownFragments || features.subgroupSize == 32,
                "must have subgroups of 32 with 'known_fragments'");
  if (field.has("sm")) {
    features.sm = field["sm"].integer({kAmpere, kHopper});
    field["sm"].require(features.sm == kAmpere || features.sm == kHopper,
                        "must be 80 or 90");
    field.require(features == cudaTarget(features.sm).features,
                  "must all be true with 'sm', and subgroups of 32, but for "
                  "those of SPIR-V, such as 'dot_products'");
  }
  field.refuseOtherKeys();
  return features;
}

static MatrixUnit readMatrixUnit(Field field, uint32_t sm) {
  auto operand = parseEnum<ElementType>(field["operand"].string());
  field["operand"].require(sm || operand == ElementType::F16 ||
                               operand == ElementType::BF16 ||
                               operand == ElementType::I8,
                           "must be \"f16\", \"bf16\" or \"i8\"");
  auto extent = [&](StringRef key) -> uint32_t {
    return field[key].integer({.least = kMinMatrixExtent,
                               .most = kMaxMatrixExtent,
                               .powerOfTwo = true});
  };
  MatrixUnit unit{operand.value_or(ElementType::F16), extent("m"), extent("n"),
                  extent("k")};
  field.require(!sm || (operand && llvm::is_contained(kPtxMatrixUnits, unit)),
                "must be 16x16x16 of f16 or bf16, or 16x16x32 of i8, with "
                "'sm'");
  field.refuseOtherKeys();
  return unit;
}

static Target readTarget(Field field) {
  const Target baseline;
  Field version = field["format_version"];
  version.require(version.integer({1, UINT32_MAX}) == kFormatVersion,
                  "is newer than this build reads");

  Target target;
  target.name = field["name"].string();
  target.features = readFeatures(field["features"]);
  for (const Field &unit : field["matrix_units"].elements())
    target.matrixUnits.push_back(readMatrixUnit(unit, target.features.sm));
  field["matrix_units"].require(
      target.matrixUnits.empty() ||
          (target.features.half && target.features.subgroupSize),
      "must be empty without 'half' and a 'subgroup_size'");

  target.maxWorkgroupSize =
      field["max_workgroup_size"].integer({baseline.maxWorkgroupSize, 1 << 16});
  target.maxSharedBytes =
      field["max_shared_bytes"].integer({baseline.maxSharedBytes, INT32_MAX});
  std::vector<Field> grid = field["max_grid"].elements();
  field["max_grid"].require(grid.size() == 3, "must have three elements");
  for (auto [limit, axis, least] :
       llvm::zip(target.maxGrid, grid, baseline.maxGrid))
    limit = axis.integer({least, UINT32_MAX});
  target.maxAllocationBytes = field["max_allocation_bytes"].integer(
      {baseline.maxAllocationBytes, INT64_MAX});
  target.maxLoopIterations = field["max_loop_iterations"].integer(
      {.least = 1024, .most = UINT32_MAX, .orZero = true});
  target.computeUnits = field["compute_units"].integer({1, 1 << 16});
  if (field.has("resident_grids")) {
    target.residentGrids = field["resident_grids"].boolean();
    field["resident_grids"].require(target.features.isPtx() ||
                                        !target.residentGrids,
                                    "must be false without 'sm'");
  }
  target.mixedDotsOnly = field.flag("mixed_dots_only");
  target.packedHalves = field.flag("packed_halves");
  if (field.has("max_registers"))
    target.maxRegisters = field["max_registers"].integer(
        {.least = 16, .most = 1 << 16, .orZero = true});
  if (field.has("memory")) {
    auto kind = parseEnum<MemoryKind>(field["memory"].string());
    field["memory"].require(kind.has_value(),
                            "must be \"dedicated\" or \"integrated\"");
    target.memory = kind.value_or(MemoryKind::Dedicated);
  }

  // `--list-devices` adds these for the reader.
  field.allow("device");
  field.allow("driver");
  field.refuseOtherKeys();
  return target;
}

static llvm::Expected<Target> parseTarget(StringRef text) {
  text.consume_front("\xEF\xBB\xBF");
  // The JSON parser recurses without a bound. No list of devices comes close.
  if (text.count('[') + text.count('{') > 4096)
    return fail(FailureKind::BadInput, "too large for a device description");
  llvm::Expected<json::Value> root = json::parse(text);
  if (!root)
    return fail(FailureKind::BadInput, "not JSON: {0}",
                toString(root.takeError()));

  // A list of devices stands for its first, which is the best.
  const json::Value *description = &*root;
  if (const json::Array *list = root->getAsArray(); list && !list->empty())
    description = &list->front();

  std::string fault;
  Target target = readTarget({description, "", fault});
  if (!fault.empty())
    return fail(FailureKind::BadInput, "{0}", fault);
  return target;
}

llvm::Expected<Target> tosagpu::loadTarget(StringRef nameOrPath) {
  if (const Target *named = findNamedTarget(nameOrPath))
    return *named;

  FileOrError file = mapFile(nameOrPath);
  if (!file)
    return fail(
        FailureKind::BadInput,
        "target '{0}' is neither 'baseline', one of {1}, nor a file saved by "
        "'tosa-run --list-devices': {2}",
        nameOrPath,
        llvm::map_range(llvm::drop_begin(namedTargets()),
                        std::mem_fn(&Target::name)),
        toString(file.takeError()));
  llvm::Expected<Target> target = parseTarget((*file)->getBuffer());
  if (!target)
    return atPlace("target " + nameOrPath, target.takeError());
  return target;
}
