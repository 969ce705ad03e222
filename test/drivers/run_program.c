/* Usage: run_program F.tgp INPUT OUTPUT CACHE. The tensors are raw bytes. */

#include <stdio.h>
#include <stdlib.h>
#include <tosagpu/Runtime.h>

static void check(const TosaGpuError *error) {
  if (error) {
    fprintf(stderr, "%s\n", error->message);
    exit(error->kind);
  }
}

int main(int argc, char **argv) {
  TosaGpuDevice *device;
  TosaGpuProgram *program;
  TosaGpuBuffer *input, *output;
  void *data;
  check(tosaGpuSetCacheFolder(argv[4]));
  check(tosaGpuDeviceOpen(NULL, &device));
  check(tosaGpuProgramLoad(device, argv[1], &program));
  const TosaGpuSignature *signature = tosaGpuProgramSignature(program);
  size_t inputBytes = signature->arguments[0]->bytes;
  size_t outputBytes = signature->results[0]->bytes;
  check(tosaGpuBufferCreate(device, inputBytes, &input));
  check(tosaGpuBufferCreate(device, outputBytes, &output));

  check(tosaGpuBufferMap(input, &data));
  if (fread(data, inputBytes, 1, fopen(argv[2], "rb")) != 1)
    return 1;
  check(tosaGpuProgramRun(program, &input, 1, &output, 1));
  check(tosaGpuBufferMap(output, &data));
  if (fwrite(data, outputBytes, 1, fopen(argv[3], "wb")) != 1)
    return 1;

  tosaGpuBufferFree(input);
  tosaGpuBufferFree(output);
  tosaGpuProgramFree(program);
  tosaGpuDeviceFree(device);
  return 0;
}
