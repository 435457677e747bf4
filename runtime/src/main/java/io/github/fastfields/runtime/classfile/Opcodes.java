package io.github.fastfields.runtime.classfile;

/** The instructions that generated code uses, from chapter 6 of the JVM specification. */
public final class Opcodes {
  public static final int ACONST_NULL = 1;
  public static final int LCONST_0 = 9;
  public static final int SIPUSH = 17;
  public static final int LDC_W = 19;
  public static final int LDC2_W = 20;
  public static final int ILOAD = 21;
  public static final int LLOAD = 22;
  public static final int FLOAD = 23;
  public static final int DLOAD = 24;
  public static final int ALOAD = 25;
  public static final int IALOAD = 46;
  public static final int AALOAD = 50;
  public static final int ISTORE = 54;
  public static final int ASTORE = 58;
  public static final int IASTORE = 79;
  public static final int POP = 87;
  public static final int DUP = 89;
  public static final int LADD = 97;
  public static final int LSUB = 101;
  public static final int INEG = 116;
  public static final int LSHL = 121;
  public static final int LSHR = 123;
  public static final int IUSHR = 124;
  public static final int IAND = 126;
  public static final int IOR = 128;
  public static final int I2L = 133;
  public static final int L2I = 136;
  public static final int I2B = 145;
  public static final int I2C = 146;
  public static final int I2S = 147;
  public static final int LCMP = 148;
  public static final int IFEQ = 153;
  public static final int IFNE = 154;
  public static final int IF_ACMPEQ = 165;
  public static final int IF_ACMPNE = 166;
  public static final int GOTO = 167;
  public static final int LOOKUPSWITCH = 171;
  public static final int IRETURN = 172;
  public static final int LRETURN = 173;
  public static final int ARETURN = 176;
  public static final int RETURN = 177;
  public static final int GETSTATIC = 178;
  public static final int PUTSTATIC = 179;
  public static final int INVOKEVIRTUAL = 182;
  public static final int INVOKESTATIC = 184;
  public static final int CHECKCAST = 192;
  public static final int INSTANCEOF = 193;
  public static final int IFNULL = 198;
  public static final int IFNONNULL = 199;

  private Opcodes() {}
}
