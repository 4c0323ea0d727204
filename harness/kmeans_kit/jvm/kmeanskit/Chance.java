package kmeanskit;

import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.UUID;
import java.util.random.RandomGenerator;
import java.util.random.RandomGeneratorFactory;

/** Stand-ins for the sources of chance. All draw on the call's seed. */
public final class Chance {
    private static Generator source;
    /** Null, or a share of the range at which every second draw lands. The others let a retry end. */
    private static Double extreme;
    private static boolean wasExtreme;

    private Chance() {}

    static void reset(long seed, Double extremeDraw) {
        extreme = extremeDraw;
        wasExtreme = false;
        // Random's first values are alike for neighbouring seeds, so the seed is stirred first.
        source = new Generator(new SplittableRandom(seed).nextLong());
    }

    /** In place of ThreadLocalRandom, SecureRandom and SplittableRandom. */
    public static class Generator extends Random {
        public Generator() {
            super(source.nextLong());
        }

        public Generator(long seed) {
            super(seed);
        }

        public Generator(byte[] seed) {
            this();
        }

        public static Generator current() {
            return source;
        }

        public static Generator getInstanceStrong() {
            return source;
        }

        public static Generator getInstance(String algorithm) {
            return source;
        }

        public byte[] generateSeed(int length) {
            byte[] seed = new byte[length];
            nextBytes(seed);
            return seed;
        }

        public Generator split() {
            return new Generator(nextLong());
        }
    }

    public static long Random_new() {
        return source.nextLong();
    }

    private static boolean drawsExtreme() {
        return extreme != null && (wasExtreme = !wasExtreme);
    }

    /** In a watched call, Probes passes the results of `nextInt` and `nextDouble` through these. */
    public static int drawn(int bound, int result) {
        return drawsExtreme() ? (int) (extreme * bound) : result;
    }

    public static double drawn(double result) {
        return drawsExtreme() ? extreme : result;
    }

    public static double Math_random() {
        return drawn(source.nextDouble());
    }

    public static double StrictMath_random() {
        return source.nextDouble();
    }

    public static RandomGenerator RandomGenerator_getDefault() {
        return source;
    }

    public static RandomGenerator RandomGenerator_of() {
        return source;
    }

    public static RandomGenerator RandomGeneratorFactory_create() {
        return source;
    }

    public static RandomGenerator RandomGeneratorFactory_create(RandomGeneratorFactory<?> factory, long seed) {
        return factory.create(seed);
    }

    public static void Collections_shuffle(List<?> list) {
        Collections.shuffle(list, source);
    }

    public static void Collections_shuffle(List<?> list, Random own) {
        Collections.shuffle(list, own);
    }

    public static UUID UUID_randomUUID() {
        return new UUID(source.nextLong(), source.nextLong());
    }
}
