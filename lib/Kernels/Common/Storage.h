//===- Storage.h - Loading and storing lines of a tensor --------*- C++ -*-===//
//
// A line is a run of consecutive elements that one thread moves at once. The
// algorithms count in elements; words and alignment stay in here.
//
//===----------------------------------------------------------------------===//

#ifndef TOSAGPU_KERNELS_COMMON_STORAGE_H
#define TOSAGPU_KERNELS_COMMON_STORAGE_H

#include "Kernels/Common/Formats.h"

namespace tosagpu {

struct Line {
  uint32_t length = 1;
  /// A power of two that divides the index of the first element.
  uint32_t alignment = length;
};

/// A line may start at any element. What lies past the tensor's end is garbage.
class Input {
public:
  Input(ir::Builder &k, uint32_t buffer, ElementType type)
      : k(k), buffer(buffer), type(type) {}

  ir::Values load(ir::Value first, Line line) const {
    return decode(type, loadWords(first, line), line.length);
  }
  ir::Value load(ir::Value index) const { return load(index, Line{})[0]; }
  /// If `first` is an I32, it may be negative. What lies before the tensor's
  /// start is garbage too, and is not read.
  ir::Values loadWords(ir::Value first, Line line) const {
    ir::Values fetched = fetch(first, line);
    return align(fetched, first.as(ir::Type::U32), line);
  }

  /// Loads the line that is `further` on, where both are aligned as it is.
  /// Loads from one `first` share their address.
  ir::Values loadWords(ir::Value first, ir::Value further, Line line) const;

  /// The two halves of loadWords. Nothing in `fetch` waits for memory, so work
  /// placed between them hides its latency.
  ir::Values fetch(ir::Value first, Line line) const;
  ir::Values align(llvm::ArrayRef<ir::Value> fetched, ir::Value first,
                   Line line) const;
  uint32_t fetchedWords(Line line) const;

  uint32_t bufferIndex() const { return buffer; }

private:
  ir::Builder &k;
  uint32_t buffer;
  ElementType type;
};

/// What an epilogue has loaded ahead for a line. It loads the rest itself.
struct Fetched {
  /// Of the loads that are Step::perColumn, and of the others.
  llvm::ArrayRef<ir::Value> ofColumns, ofElements;
};

/// Writes exactly the bytes of the elements that it is given.
class Output {
public:
  /// Turns a line of values into those that are stored in its place.
  struct Epilogue {
    std::function<ir::Values(ir::Value first, Line, llvm::ArrayRef<ir::Value>,
                             const Fetched &)>
        apply;
    std::function<ir::Values(ir::Value first, Line, bool ofColumns)> fetch;
  };

  /// The output is a table of `rows` for each batch. A batch has `picks`
  /// indices in `buffer`, each of which places a row of `channels`, or drops
  /// it.
  struct Scatter {
    uint32_t buffer;
    ir::Value channels, picks, rows;
  };
  /// Where aligned groups of elements go, if not to their own indices.
  struct Placement {
    uint32_t group;
    llvm::ArrayRef<ir::Value> walk;
    std::optional<Scatter> scatter;
  };
  /// An index into the buffer, and for a scatter whether it is inside.
  struct Place {
    ir::Value index;
    std::optional<ir::Value> inside;
  };

  Output(ir::Builder &k, uint32_t buffer, ElementType type,
         Epilogue epilogue = {}, Placement placement = {})
      : k(k), buffer(buffer), type(type), epilogue(std::move(epilogue)),
        placement(placement) {}

  /// Passes values through `step` before the epilogue.
  void
  prepend(std::function<ir::Values(ir::Value first, llvm::ArrayRef<ir::Value>)>
              step);

  void store(ir::Value first, Line line,
             llvm::ArrayRef<ir::Value> values) const {
    storeWords(first, line, finish(first, line, values));
  }
  void store(ir::Value index, ir::Value value) const {
    store(index, Line{}, {value});
  }
  void storeWords(ir::Value first, Line line,
                  llvm::ArrayRef<ir::Value> words) const;

  /// The two halves of storing one element. A scatter's `place` loads, so work
  /// between them hides its latency.
  Place place(ir::Value index) const;
  void storeAt(const Place &place, ir::Value value) const {
    storeElement(place, 0, encode(type, value));
  }

  /// Stores at most `room` elements of the line.
  void storeClipped(ir::Value first, Line line, llvm::ArrayRef<ir::Value> words,
                    ir::Value room) const;
  /// Stores a line at `column` of the row that begins at `rowStart`, up to the
  /// row's end. The line's alignment divides `rowLength`.
  void storeInRow(ir::Value rowStart, ir::Value column, ir::Value rowLength,
                  Line line, llvm::ArrayRef<ir::Value> values) const {
    storeWordsInRow(rowStart, column, rowLength, line,
                    finish(rowStart + column, line, values));
  }
  void storeWordsInRow(ir::Value rowStart, ir::Value column,
                       ir::Value rowLength, Line line,
                       llvm::ArrayRef<ir::Value> words) const;

  /// Starts the loads for one part of a Fetched.
  ir::Values fetch(ir::Value first, Line line, bool ofColumns) const {
    return epilogue.fetch ? epilogue.fetch(first, line, ofColumns)
                          : ir::Values();
  }
  /// The words that storing `values` would write. Finishing several lines
  /// before storing any keeps all the epilogue's loads in flight together.
  ir::Values finish(ir::Value first, Line line,
                    llvm::ArrayRef<ir::Value> values,
                    const Fetched &fetched = {}) const {
    return encode(type, epilogue.apply
                            ? epilogue.apply(first, line, values, fetched)
                            : values);
  }
  /// As `finish`, for a line that is still encoded as words of `source`.
  ir::Values finishWords(ir::Value first, Line line, ElementType source,
                         const ir::Values &words) const {
    return epilogue.apply
               ? finish(first, line, decode(source, words, line.length))
               : words;
  }

private:
  /// Element `i` of `words`.
  void storeElement(const Place &place, uint32_t i,
                    llvm::ArrayRef<ir::Value> words) const;
  void whenInside(const Place &place, llvm::function_ref<void()> body) const;

  ir::Builder &k;
  uint32_t buffer;
  ElementType type;
  Epilogue epilogue;
  Placement placement;
};

} // namespace tosagpu

#endif // TOSAGPU_KERNELS_COMMON_STORAGE_H
