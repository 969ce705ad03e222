// RUN: tosagpu-opt %s --split-input-file --verify-diagnostics

// expected-error@+1 {{has format 3, but this release reads formats up to 2}}
tosagpu.program @newer() attributes {format = 3} {
  tosagpu.return
}

// -----

// expected-error@+1 {{has format 1, but its steps need format 2}}
tosagpu.program @offsets_in_an_old_format(%x: memref<4xi32>) attributes {format = 1} {
  %0 = tosagpu.alloc : memref<4xi32>
  tosagpu.dispatch #tosagpu.move<type = i32, line = 1, workgroup = 128> ins(%x : memref<4xi32>)
      outs(%0 : memref<4xi32>) constants [1] grid [1, 1, 1] {offsets = array<i64: 4, 0>}
  tosagpu.return
}

// -----

tosagpu.program @too_few_offsets(%x: memref<4xi32>) attributes {format = 2} {
  %0 = tosagpu.alloc : memref<4xi32>
  // expected-error@+1 {{needs offsets to be an i64 for each operand}}
  tosagpu.dispatch #tosagpu.move<type = i32, line = 1, workgroup = 128> ins(%x : memref<4xi32>)
      outs(%0 : memref<4xi32>) constants [1] grid [1, 1, 1] {offsets = array<i64: 4>}
  tosagpu.return
}

// -----

tosagpu.program @offset_within_a_word(%x: memref<4xi32>) attributes {format = 2} {
  %0 = tosagpu.alloc : memref<4xi32>
  // expected-error@+1 {{needs the offset of operand 0 to be a multiple of 4 within its 16 bytes}}
  tosagpu.dispatch #tosagpu.move<type = i32, line = 1, workgroup = 128> ins(%x : memref<4xi32>)
      outs(%0 : memref<4xi32>) constants [1] grid [1, 1, 1] {offsets = array<i64: 2, 0>}
  tosagpu.return
}

// -----

tosagpu.program @offset_past_the_end(%x: memref<4xi32>) attributes {format = 2} {
  %0 = tosagpu.alloc : memref<4xi32>
  // expected-error@+1 {{needs the offset of operand 1 to be a multiple of 4 within its 16 bytes}}
  tosagpu.dispatch #tosagpu.move<type = i32, line = 1, workgroup = 128> ins(%x : memref<4xi32>)
      outs(%0 : memref<4xi32>) constants [1] grid [1, 1, 1] {offsets = array<i64: 0, 16>}
  tosagpu.return
}

// -----

tosagpu.program @wrong_result(%x: memref<4xf32>) -> memref<2xf32> attributes {format = 1} {
  // expected-error@+1 {{does not match the program's result types}}
  tosagpu.return %x : memref<4xf32>
}

// -----

// expected-error@+1 {{takes 'memref<?xf32>', which is no buffer}}
tosagpu.program @dynamic(%x: memref<?xf32>) attributes {format = 1} {
  tosagpu.return
}

// -----

tosagpu.program @growing_view(%x: memref<4xf32>) attributes {format = 1} {
  // expected-error@+1 {{turns 16 bytes into 20}}
  %0 = tosagpu.view %x : memref<4xf32> to memref<5xf32>
  tosagpu.return
}

// -----

tosagpu.program @past_the_arena() attributes {format = 1, arena_bytes = 260} {
  // expected-error@+1 {{ends past the arena of 260 bytes}}
  %0 = tosagpu.alloc at 256 : memref<2xf32>
  tosagpu.return
}

// -----

tosagpu.program @misaligned() attributes {format = 1, arena_bytes = 260} {
  // expected-error@+1 {{needs an offset that is a multiple of 256}}
  %0 = tosagpu.alloc at 4 : memref<2xf32>
  tosagpu.return
}

// -----

tosagpu.program @half_planned() attributes {format = 1, arena_bytes = 8} {
  // expected-error@+1 {{has an offset exactly when its program has arena_bytes}}
  %0 = tosagpu.alloc : memref<2xf32>
  tosagpu.return
}

// -----

tosagpu.program @writes_argument(%x: memref<4xf32>) attributes {format = 1} {
  // expected-error@+1 {{writes to an argument or a constant}}
  tosagpu.dispatch #tosagpu.move<type = i32, line = 4, workgroup = 128>
    ins(%x : memref<4xf32>) outs(%x : memref<4xf32>) constants [4] grid [1, 1, 1]
  tosagpu.return
}

// -----

tosagpu.program @bad_key(%x: memref<4xf32>) attributes {format = 1} {
  %y = tosagpu.alloc : memref<4xf32>
  // expected-error@+1 {{has a bad key: in move, 'line' is missing}}
  tosagpu.dispatch #tosagpu.move<type = i32, workgroup = 128>
    ins(%x : memref<4xf32>) outs(%y : memref<4xf32>) constants [4] grid [1, 1, 1]
  tosagpu.return
}

// -----

tosagpu.program @extra_constant(%x: memref<4xf32>) attributes {format = 1} {
  %y = tosagpu.alloc : memref<4xf32>
  // expected-error@+1 {{has 2 constants, but its kernel takes 1}}
  tosagpu.dispatch #tosagpu.move<type = i32, line = 4, workgroup = 128>
    ins(%x : memref<4xf32>) outs(%y : memref<4xf32>) constants [4, 4] grid [1, 1, 1]
  tosagpu.return
}

// -----

tosagpu.program @no_kernel() attributes {format = 1} {
  %y = tosagpu.alloc : memref<4xf32>
  // expected-error@+1 {{names @missing, which is no kernel}}
  tosagpu.dispatch @missing outs(%y : memref<4xf32>) constants [] grid [1, 1, 1]
  tosagpu.return
}

// -----

// expected-error@+1 {{is damaged: its code does not match its checksum}}
tosagpu.kernel @damaged #tosagpu.move<type = i32> {reads = 1, writes = 1, constants = 1,
  local_size = 1, spirv = dense<[1, 2]> : tensor<2xi32>, checksum = 3}

// -----

tosagpu.program @wide_condition(%c: memref<2xi1>) attributes {format = 1} {
  // expected-error@+1 {{must be buffer of one i1}}
  tosagpu.if %c : memref<2xi1> {} else {}
  tosagpu.return
}

// -----

tosagpu.program @no_condition() attributes {format = 1} {
  // expected-error@+1 {{needs a test that ends in 'tosagpu.condition'}}
  tosagpu.while {} do {}
  tosagpu.return
}

// -----

tosagpu.program @condition_in_body(%c: memref<i1>) attributes {format = 1} {
  tosagpu.while {
    tosagpu.condition %c : memref<i1>
  } do {
    // expected-error@+1 {{belongs in the test of a loop, not in its body}}
    tosagpu.condition %c : memref<i1>
  }
  tosagpu.return
}

// -----

tosagpu.program @foreign_step(%c: memref<i1>) attributes {format = 1} {
  tosagpu.if %c : memref<i1> {
    // expected-error@+1 {{cannot be a step of a program}}
    %0 = arith.constant 1 : i32
  } else {}
  tosagpu.return
}

// -----

tosagpu.program @nested_variable(%c: memref<i1>) attributes {format = 1} {
  tosagpu.if %c : memref<i1> {
    // expected-error@+1 {{expects parent op 'tosagpu.program'}}
    %0 = tosagpu.variable "v" = dense<0> : tensor<i32>
  } else {}
  tosagpu.return
}

// -----

tosagpu.program @shared_part(%a: memref<3xi8>, %b: memref<3xi8>) -> memref<3xi8> attributes {format = 1} {
  // expected-error@+1 {{needs part 1 to be an argument or a constant without another use}}
  %0 = tosagpu.join %a, %b : memref<3xi8>, memref<3xi8> to memref<6xi8>
  tosagpu.return %b : memref<3xi8>
}

// -----

// expected-error@+1 {{has a tensor map with a missing, unknown or ill-typed field}}
tosagpu.ptx_kernel @k #tosagpu.some<> {reads = 0, writes = 1, local_size = 32, sm = 90, ptx = "", checksum = 3244421341483603138,
    tensor_maps = [{buffer = 0}]}

// -----

// expected-error@+1 {{has a tensor map with a step outside 1 to 8}}
tosagpu.ptx_kernel @k #tosagpu.some<> {reads = 0, writes = 1, local_size = 32, sm = 90, ptx = "", checksum = 3244421341483603138,
    tensor_maps = [{buffer = 0, element_bytes = 4, offset = 0, swizzle = 0, extents = array<i32: 8>, strides = array<i32>, box = array<i32: 8>, steps = array<i32: 9>, lower_corner = array<i32>, upper_corner = array<i32>}]}

// -----

// expected-error@+1 {{its code does not match its checksum}}
tosagpu.ptx_kernel @k #tosagpu.some<> {reads = 0, writes = 1, local_size = 32, sm = 90, ptx = "", checksum = 1,
    tensor_maps = []}

// -----

tosagpu.program @short_buffer() attributes {format = 1} {
  %0 = tosagpu.alloc : memref<7xf32>
  // expected-error@+1 {{has 28 bytes in operand 0, but a tensor map of its kernel spans 32}}
  tosagpu.dispatch @k outs(%0 : memref<7xf32>) constants [] grid [1, 1, 1]
  tosagpu.return
}
tosagpu.ptx_kernel @k #tosagpu.some<> {reads = 0, writes = 1, local_size = 32, sm = 90, ptx = "", checksum = 3244421341483603138,
    tensor_maps = [{buffer = 0, element_bytes = 4, offset = 0, swizzle = 0, extents = array<i32: 8>, strides = array<i32>, box = array<i32: 8>, steps = array<i32: 1>, lower_corner = array<i32>, upper_corner = array<i32>}]}
