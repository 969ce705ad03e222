// Follows two streams of samples with two instances of the compiled
// stream.mlir. The host waits only when it wants an average.
#include <stdio.h>
#include <stdlib.h>
#include <tosagpu/Runtime.h>

static TosaGpuDevice *device;
static TosaGpuProgram *left, *right;
static TosaGpuBuffer *value;

static void release(void) {
  tosaGpuBufferFree(value);
  tosaGpuProgramFree(left);
  tosaGpuProgramFree(right);
  tosaGpuDeviceFree(device);
}

static void check(const TosaGpuError *error) {
  if (!error)
    return;
  fprintf(stderr, "error: %s\n", error->message);
  int status = (int)error->kind;
  tosaGpuErrorFree(error);
  release();
  exit(status);
}

static void push(TosaGpuProgram *stream, float sample) {
  const TosaGpuSignature *function;
  check(tosaGpuProgramFind(stream, "push", &function));
  check(tosaGpuBufferWrite(value, 0, &sample, sizeof sample));
  check(tosaGpuProgramEnqueue(stream, function, &value, 1, NULL, 0, NULL));
}

static float average(TosaGpuProgram *stream) {
  const TosaGpuSignature *function;
  float result;
  check(tosaGpuProgramFind(stream, "average", &function));
  check(tosaGpuProgramEnqueue(stream, function, NULL, 0, &value, 1, NULL));
  check(tosaGpuBufferRead(value, 0, &result, sizeof result));
  return result;
}

int main(int argc, char **argv) {
  check(tosaGpuDeviceOpen(argc > 2 ? argv[2] : NULL, &device));
  check(tosaGpuProgramLoad(device, argc > 1 ? argv[1] : "stream.tgp", &left));
  check(tosaGpuProgramInstantiate(left, &right));
  check(tosaGpuBufferCreate(device, sizeof(float), &value));

  for (int step = 1; step <= 6; ++step) {
    push(left, (float)step);
    push(right, -10.0f * (float)step);
  }
  float first = average(left), second = average(right), window[4];
  check(tosaGpuProgramReadVariable(left, "window", 0, window, sizeof window));
  check(tosaGpuProgramReset(left));
  push(left, 8);
  float afresh = average(left);

  printf("averages: %g %g\n", first, second);
  printf("window: %g %g %g %g\n", window[0], window[1], window[2], window[3]);
  printf("after a reset: %g\n", afresh);
  release();
  return 0;
}
