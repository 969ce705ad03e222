//===- TuningRecord.h - Choices that a device has settled -------*- C++ -*-===//

#ifndef TOSAGPU_LAUNCH_TUNINGRECORD_H
#define TOSAGPU_LAUNCH_TUNINGRECORD_H

#include "Launch/Candidate.h"

#include "llvm/Support/Error.h"

#include <map>

namespace tosagpu {

/// Names a choice by all its launches, so a record of it serves every model
/// that has the same layer, and lapses when the candidates change.
std::string identityOf(llvm::ArrayRef<Candidate> candidates);

/// False for a list that only copies: it is ordered by preference.
bool isWorthTiming(llvm::ArrayRef<Candidate> candidates);

/// The measurements of one device, for one target and one release. A file may
/// hold several records.
class TuningRecord {
public:
  struct Choice {
    /// In microseconds, for each candidate. Zero where it was not timed.
    std::vector<double> times;
    /// Absent where the cost model's choice stands.
    std::optional<size_t> winner;
    /// Whether a whole model gave the same results with the winner, and sooner.
    /// Selection heeds no other.
    bool checked = false;
  };

  /// An empty `device` stands for whichever was tuned for `target`.
  explicit TuningRecord(const Target &target, llvm::StringRef device = {});

  /// Takes the choices of the file's record for this device, target and
  /// release. Where it has only others, `note` hears so.
  llvm::Error read(llvm::StringRef path,
                   llvm::function_ref<void(const llvm::Twine &)> note);
  /// Adds the choices to the file, which keeps all else that it holds by now.
  llvm::Error write(llvm::StringRef path) const;

  /// Puts the checked winners first.
  Tuner tuner() const;

  /// By `identityOf`.
  std::map<std::string, Choice> choices;

  /// What the choices hold for.
  struct Subject {
    std::string device, target, language, release;

    bool operator==(const Subject &) const = default;
  };

private:
  Subject subject;
};

} // namespace tosagpu

#endif // TOSAGPU_LAUNCH_TUNINGRECORD_H
