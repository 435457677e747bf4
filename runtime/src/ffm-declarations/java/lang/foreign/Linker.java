package java.lang.foreign;

import java.lang.invoke.MethodHandle;
import java.util.Map;

public interface Linker {
  static Linker nativeLinker() {
    throw new LinkageError();
  }

  Map<String, MemoryLayout> canonicalLayouts();

  SymbolLookup defaultLookup();

  MethodHandle downcallHandle(FunctionDescriptor function, Option... options);

  interface Option {}
}
