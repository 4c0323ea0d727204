package kmeanskit;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.Calendar;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;

/**
 * The simulated clock. It runs slower than any real one, so that a safety time-out does not fire.
 * It hurries only for code that waits for it: code that does nothing but look at it, or that is
 * still looking when most of its budget is gone.
 */
public final class Time {
    private static final long MILLISECOND = 1_000_000;
    private static final long NANOS_PER_LOOK = 10;
    /** These take a millisecond each, so that a rate can be worked out without dividing by 0. */
    private static final int FIRST_LOOKS = 8;
    /** A loop round and a call, at most, lie between two idle looks. */
    private static final int IDLE_WORK = 2;
    private static final int MOST_IDLE_LOOKS = 50_000;
    private static final long LONGEST_STEP = 60_000 * MILLISECOND;

    private static long now, looks, idleLooks, workAtLastLook, lastQuarter, hurriedStep;

    private Time() {}

    static synchronized void reset(long seed, long budget) {
        now = new SplittableRandom(~seed).nextLong(1_700_000_000_000L * MILLISECOND, 1_800_000_000_000L * MILLISECOND);
        looks = idleLooks = 0;
        workAtLastLook = budget;
        lastQuarter = budget / 4;
        hurriedStep = MILLISECOND;
    }

    static synchronized long nanos() {
        long left = Meter.workLeft();
        idleLooks = workAtLastLook - left <= IDLE_WORK ? idleLooks + 1 : 0;
        workAtLastLook = left;
        looks++;
        if (left < lastQuarter) {
            hurriedStep = Math.min(2 * hurriedStep, LONGEST_STEP);
            now += hurriedStep;
        } else {
            now += looks <= FIRST_LOOKS || idleLooks > MOST_IDLE_LOOKS ? MILLISECOND : NANOS_PER_LOOK;
        }
        return now;
    }

    static synchronized boolean hurried() {
        return hurriedStep > MILLISECOND;
    }

    static long millis() {
        return nanos() / MILLISECOND;
    }

    public static long Date_new() {
        return millis();
    }

    public static Instant Instant_now() {
        return Instant.ofEpochSecond(0, nanos());
    }

    /** All places have the time of UTC. */
    public static ZonedDateTime ZonedDateTime_now() {
        return Instant_now().atZone(ZoneOffset.UTC);
    }

    public static OffsetDateTime OffsetDateTime_now() {
        return ZonedDateTime_now().toOffsetDateTime();
    }

    public static LocalDateTime LocalDateTime_now() {
        return ZonedDateTime_now().toLocalDateTime();
    }

    public static LocalDate LocalDate_now() {
        return ZonedDateTime_now().toLocalDate();
    }

    public static LocalTime LocalTime_now() {
        return ZonedDateTime_now().toLocalTime();
    }

    public static Clock Clock_system(ZoneId zone) {
        InstantSource simulated = Time::Instant_now;
        return simulated.withZone(zone);
    }

    public static Clock Clock_systemUTC() {
        return Clock_system(ZoneOffset.UTC);
    }

    public static Clock Clock_systemDefaultZone() {
        return Clock_systemUTC();
    }

    public static InstantSource InstantSource_system() {
        return Clock_systemUTC();
    }

    public static Object setToNow(Object calendar) {
        ((Calendar) calendar).setTimeInMillis(millis());
        return calendar;
    }

    public static void Thread_sleep(long millis) throws InterruptedException {
        synchronized (Time.class) {
            now += Math.min(millis, TimeUnit.DAYS.toMillis(1)) * MILLISECOND;
        }
        Threads.pause(millis);
    }

    public static void Thread_sleep(Duration duration) throws InterruptedException {
        Thread_sleep(duration.toMillis());
    }

    public static void TimeUnit_sleep(TimeUnit unit, long count) throws InterruptedException {
        Thread_sleep(unit.toMillis(count));
    }
}
