//===- ModuleTest.cpp - What the functions of a module share --------------===//

#include "Outcomes.h"
#include "Programs.h"
#include "Runtime/Instance.h"

using namespace tosagpu;
using namespace tosagpu::test;
using testing::ElementsAre;

static constexpr uint32_t kWords = 4096, kBytes = 4 * kWords;

namespace {

class Modules : public testing::TestWithParam<bool> {
protected:
  ~Modules() override {
    module.reset();
    EXPECT_EQ(outcome([&] { device->close(); }), "ok");
  }

  Words run(Instance &instance, size_t index, Words argument = {}) {
    const Function &function = *module->functions().at(index);
    Words words(function.program.results[0].spec.elements());
    DeviceBuffer in = device->allocate(4 * argument.size()),
                 out = device->allocate(4 * words.size());
    device->write(in, asBytes(argument).data());
    instance.runner(function).enqueue({{&in, !argument.empty()}, {&out, 1}});
    device->read(out, asBytes(words).data());
    return words;
  }
  /// In whole weights.
  uint64_t held() const { return module->plan().deviceBytes() / kBytes; }

  Words weight = countFrom(0, kWords);
  size_t pipelines = 0;
  std::unique_ptr<Device> device = openDevice(
      "", {.validate = true,
           .checkGuards = GetParam(),
           .progress = [&](size_t done, size_t) { pipelines += done > 0; }});
  std::optional<Module> module{*device};
};

} // namespace

INSTANTIATE_TEST_SUITE_P(Guards, Modules, testing::Bool());

TEST_P(Modules, KeepOnlyTheDerivedFormOfAWeightAndThatOnce) {
  Words copy = weight;
  module->add(
      {derived("f", asBytes(weight), 10), derived("g", asBytes(copy), 10)});
  EXPECT_EQ(held(), 1u);
  Instance instance(*module);
  EXPECT_EQ(run(instance, 0), countFrom(11, kWords));
  EXPECT_EQ(run(instance, 1), countFrom(11, kWords));
}

TEST_P(Modules, TellOtherWeightsAndOtherDerivationsApart) {
  Words other = weight;
  other.back() = 0;
  module->add({derived("f", asBytes(weight), 10),
               derived("g", asBytes(weight), 20),
               derived("h", asBytes(other), 10)});
  EXPECT_EQ(held(), 3u);
  Instance instance(*module);
  EXPECT_EQ(run(instance, 0), countFrom(11, kWords));
  EXPECT_EQ(run(instance, 1), countFrom(21, kWords));
  EXPECT_EQ(run(instance, 2).back(), 11u);
}

TEST_P(Modules, GainAFunctionWithoutReadingWeightsThatTheyHave) {
  module->add({derived("f", asBytes(weight), 10)});
  Instance instance(*module);
  // A checksum stands for the contents, which an upload would show to differ.
  Words decoy(kWords);
  Program again = derived("g", asBytes(decoy), 10);
  again.buffers[0].checksum = checksumOf(asBytes(weight));
  pipelines = 0;
  module->add({again});
  EXPECT_EQ(pipelines, 0u);
  EXPECT_EQ(run(instance, 1), countFrom(11, kWords));
}

TEST_P(Modules, DeriveFromWhatAnotherFunctionKeeps) {
  // It derives what "f" does, and a further form of that.
  Program further = derived("g", asBytes(weight), 10);
  further.buffers.push_back({Kind::Derived, kBytes});
  further.dispatches = {adding(10, kWords, 0, 1), adding(100, kWords, 1, 3),
                        adding(1, kWords, 3, 2)};
  further.setupCount = 2;
  module->add({derived("f", asBytes(weight), 10)});
  module->add({further});
  EXPECT_EQ(held(), 2u);
  Instance instance(*module);
  EXPECT_EQ(run(instance, 0), countFrom(11, kWords));
  EXPECT_EQ(run(instance, 1), countFrom(111, kWords));
}

TEST_P(Modules, KeepRunningWhenTheArenaGrows) {
  module->add({chain(100, 3)});
  Instance instance(*module);
  EXPECT_EQ(run(instance, 0, countFrom(0, 100)), countFrom(3, 100));
  module->add({chain(kWords, 3)});
  EXPECT_EQ(held(), 2u);
  EXPECT_EQ(run(instance, 1, weight), countFrom(3, kWords));
  EXPECT_EQ(run(instance, 0, countFrom(5, 100)), countFrom(8, 100));
}

TEST_P(Modules, ShareVariablesByNameWithinEachInstance) {
  module->add({counter("one", 1)});
  Instance first(*module), second(*module);
  EXPECT_THAT(run(first, 0), ElementsAre(8, 8));
  module->add({counter("ten", 10)});
  EXPECT_THAT(run(first, 1), ElementsAre(18, 18));
  EXPECT_THAT(run(second, 1), ElementsAre(17, 17));
  first.reset();
  EXPECT_THAT(run(first, 0), ElementsAre(8, 8));
  EXPECT_THAT(run(second, 0), ElementsAre(18, 18));
}

TEST_P(Modules, KeepVariablesWithoutNamesApart) {
  std::vector programs{counter("one", 1), counter("ten", 10)};
  for (Program &program : programs)
    program.variables.clear();
  module->add(programs);
  Instance instance(*module);
  EXPECT_THAT(run(instance, 0), ElementsAre(8, 8));
  EXPECT_THAT(run(instance, 1), ElementsAre(17, 17));
  instance.reset();
  EXPECT_THAT(run(instance, 1), ElementsAre(17, 17));
}

TEST_P(Modules, StayAsTheyWereAfterARefusal) {
  module->add({counter("one", 1)});
  Instance instance(*module);
  Program reshaped = counter("two", 2), good = derived("f", asBytes(weight), 1);
  reshaped.variables[0].spec.shape = {1, 2};
  EXPECT_THAT(outcome([&] { module->add({good, reshaped}); }),
              failsWith(FailureKind::BadInput, "'count' is 1x2xi32 in @two"));
  EXPECT_THAT(outcome([&] { module->add({good, counter("one", 5)}); }),
              failsWith(FailureKind::BadInput, "already has one()"));
  EXPECT_EQ(std::pair(module->functions().size(), held()), std::pair(1ul, 0ul));
  module->add({good});
  EXPECT_THAT(run(instance, 0), ElementsAre(8, 8));
  EXPECT_EQ(run(instance, 1), countFrom(2, kWords));
}

TEST(Packer, KeepsBuffersAlignedApartAndWithinBlocks) {
  constexpr uint64_t limit = 1 << 16;
  Packer packer(limit);
  std::vector<uint64_t> ends(4);
  for (uint64_t bytes : {1, 256, 40000, 30000, 65472, 3, 20000}) {
    auto [block, offset] = packer.add(bytes);
    EXPECT_EQ(offset % (bytes > 4096 ? kBufferAlignment : 16), 0u);
    EXPECT_GE(offset, ends.at(block));
    ends[block] = offset + bytes;
    EXPECT_EQ(ends[block], packer.blockBytes[block]);
    EXPECT_LE(ends[block] + kReadSlack, limit);
  }
  EXPECT_THAT(packer.blockBytes, testing::SizeIs(3));
  packer.seal();
  EXPECT_EQ(packer.add(1).block, 3u);
}
