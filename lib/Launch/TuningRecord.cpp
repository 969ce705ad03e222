//===- TuningRecord.cpp - Choices that a device has settled ---------------===//

#include "Launch/TuningRecord.h"

#include "Support/AtomicFile.h"
#include "Support/Failure.h"
#include "Support/Json.h"
#include "Support/MapFile.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"

using namespace tosagpu;
namespace json = llvm::json;
using llvm::StringRef;
using Choice = TuningRecord::Choice;

static constexpr int64_t kFormatVersion = 1;

std::string tosagpu::identityOf(llvm::ArrayRef<Candidate> candidates) {
  std::string text;
  llvm::raw_string_ostream os(text);
  for (const Candidate &candidate : candidates) {
    for (const Launch &launch : candidate.launches) {
      os << launch.key->str();
      llvm::interleaveComma(launch.constants, os);
      // A launch that runs on loading costs nothing, and a view costs a copy.
      for (const Tensor &input : launch.inputs())
        os << nameOf(input.origin);
    }
    os << "\n";
  }
  return llvm::utohexstr(checksumOf(text), /*LowerCase=*/true, /*Width=*/16);
}

bool tosagpu::isWorthTiming(llvm::ArrayRef<Candidate> candidates) {
  auto computes = [](const Candidate &candidate) {
    return llvm::any_of(candidate.launches, [](const Launch &launch) {
      return launch.work.engine != Engine::Copy;
    });
  };
  return candidates.size() > 1 && llvm::any_of(candidates, computes);
}

namespace {

/// A record as the file has it.
struct Stored {
  TuningRecord::Subject subject;
  std::map<std::string, Choice> choices;
};

bool fromJSON(const json::Value &value, Stored &record, json::Path path) {
  json::ObjectMapper fields(value, path);
  auto &[device, target, language, release] = record.subject;
  return fields && fields.map("device", device) &&
         fields.map("target", target) && fields.map("language", language) &&
         fields.map("release", release) &&
         fields.map("choices", record.choices);
}

json::Value toJSON(const Stored &record) {
  json::Object choices;
  for (const auto &[identity, choice] : record.choices)
    choices[identity] = json::Object{{"times_us", choice.times},
                                     {"winner", choice.winner},
                                     {"checked", choice.checked}};
  const auto &[device, target, language, release] = record.subject;
  return json::Object{{"device", device},
                      {"target", target},
                      {"language", language},
                      {"release", release},
                      {"choices", std::move(choices)}};
}

} // namespace

namespace tosagpu {

/// LLVM's reader of maps finds this by the namespace of its argument.
static bool fromJSON(const json::Value &value, Choice &choice,
                     json::Path path) {
  json::ObjectMapper fields(value, path);
  std::optional<uint64_t> winner;
  if (!fields || !fields.map("times_us", choice.times) ||
      !fields.map("winner", winner) || !fields.map("checked", choice.checked))
    return false;
  choice.winner = winner;
  if (winner < choice.times.size())
    return true;
  path.field("winner").report("expected an index into times_us");
  return false;
}

} // namespace tosagpu

static llvm::Expected<std::vector<Stored>> parseRecords(StringRef text) {
  text.consume_front("\xEF\xBB\xBF");
  std::vector<Stored> records;
  if (text.trim().empty())
    return records;
  llvm::Expected<json::Object> root = parseJsonObject(text, "the text");
  if (!root)
    return root.takeError();
  if (root->getInteger("format_version") > kFormatVersion)
    return fail(FailureKind::BadInput, "it needs a newer tosa-gpu");
  if (!root->get("records"))
    return fail(FailureKind::BadInput,
                "it has no 'records', so tosa-run --tune did not write it");
  json::Path::Root path("records");
  if (!fromJSON(*root->get("records"), records, path))
    return fail(FailureKind::BadInput, "{0}", toString(path.getError()));
  return records;
}

static llvm::Expected<std::vector<Stored>> readRecords(StringRef path) {
  FileOrError file = mapFile(path);
  if (!file)
    return file.takeError();
  llvm::Expected<std::vector<Stored>> records =
      parseRecords((*file)->getBuffer());
  if (!records)
    return atPlace("tuning file " + path, records.takeError());
  return records;
}

TuningRecord::TuningRecord(const Target &target, StringRef device)
    : subject{json::fixUTF8(device), json::fixUTF8(target.name),
              target.features.isPtx() ? "ptx" : "spirv", TOSAGPU_VERSION} {}

llvm::Error
TuningRecord::read(StringRef path,
                   llvm::function_ref<void(const llvm::Twine &)> note) {
  llvm::Expected<std::vector<Stored>> records = readRecords(path);
  if (!records)
    return records.takeError();
  std::vector<std::string> others;
  for (Stored &record : *records) {
    Subject wanted = subject;
    if (wanted.device.empty())
      wanted.device = record.subject.device;
    if (record.subject == wanted) {
      choices = std::move(record.choices);
      return llvm::Error::success();
    }
    const auto &[device, target, language, release] = record.subject;
    others.push_back(llvm::formatv("{0} ({1} for {2}, release {3})", device,
                                   language, target, release));
  }
  if (!others.empty())
    note("ignoring what " + path + " holds for the target " + subject.target +
         ", since it was tuned on " + llvm::join(others, " and "));
  return llvm::Error::success();
}

llvm::Error TuningRecord::write(StringRef path) const {
  std::vector<Stored> records;
  if (llvm::sys::fs::exists(path))
    if (llvm::Error error = readRecords(path).moveInto(records))
      return error;
  auto ours = std::ranges::find(records, subject, &Stored::subject);
  if (ours == records.end())
    ours = records.insert(ours, {subject});
  for (const auto &[identity, choice] : choices)
    ours->choices[identity] = choice;

  AtomicFile file(path);
  std::error_code error = file.write([&](llvm::raw_ostream &os) {
    os << llvm::formatv(
        "{0:1}\n", json::Value(json::Object{{"format_version", kFormatVersion},
                                            {"records", records}}));
  });
  if (!error)
    error = file.commit();
  if (error)
    return fail(FailureKind::System, "cannot write {0}: {1}", path,
                error.message());
  return llvm::Error::success();
}

Tuner TuningRecord::tuner() const {
  std::map<std::string, size_t> winners;
  for (const auto &[identity, choice] : choices)
    if (choice.checked && choice.winner)
      winners[identity] = *choice.winner;
  if (winners.empty())
    return {};
  return [winners](llvm::MutableArrayRef<Candidate> candidates) {
    if (auto winner = winners.find(identityOf(candidates));
        winner != winners.end() && winner->second < candidates.size())
      candidates[winner->second].estimate = -1;
  };
}
