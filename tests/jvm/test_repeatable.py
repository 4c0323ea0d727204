"""The clock and identity hashes follow the seed, and surprise no right code."""

import pytest

MEMBERS = """
    static class P { int i; P(int i) { this.i = i; } }
    record R(int[] i) {}
    enum E { A, B, C, D, E, F, G, H, I, J, K, L }
    static Stream<int[]> arrays() { return IntStream.range(0, 12).mapToObj(i -> new int[] {i}); }"""
ORDERS = {
    "own objects": "arrays().map(a -> new P(a[0])).collect(Collectors.toSet()).stream()"
    ".map(p -> p.i).toList()",
    "records of arrays": "new HashSet<>(arrays().map(R::new).toList()).stream().map(R::i).toList()",
    "arrays in a set": "new ArrayList<>(new HashSet<>(arrays().toList()))",
    "arrays as keys": "arrays().collect(Collectors.groupingBy(a -> a)).keySet()",
    "values": "arrays().collect(Collectors.toMap(a -> a, a -> a[0])).values()",
    "hashes": "arrays().map(a -> Objects.hash(a, 1) + a.hashCode()).toList()",
    "bound reference": "IntStream.generate(new P(1)::hashCode).limit(1).toArray()",
    "identity": "System.identityHashCode(new Object())",
}


@pytest.mark.parametrize("name", ORDERS)
def test_identity_hashes_follow_the_seed(java, name):
    java.load(f"return {ORDERS[name]};", MEMBERS)
    first, other, again = (java.call(seed=seed).value for seed in [1, 2, 1])
    assert first == again != other


def test_enums_and_constant_tables_have_one_order(java):
    body = """return List.of(new HashSet<>(List.of(E.values())).toString(),
        Set.of("c", "a", "b").toString(), Map.of(2, 0, 3, 0, 1, 0).keySet());"""
    expected = ["[A, B, C, D, E, F, G, H, I, J, K, L]", "[a, b, c]", [1, 2, 3]]
    assert java.value(body, MEMBERS) == expected


def test_tables_with_array_keys_act_as_the_jdks(java):
    body = """Map<int[], Integer> map = new HashMap<>();
        arrays().forEach(a -> map.put(a, a[0] / 2));
        map.keySet().removeIf(a -> a[0] > 7);
        map.values().remove(0);
        for (var entry : map.entrySet()) entry.setValue(entry.getValue() + 1);
        var keys = new ArrayList<>(map.keySet());
        for (int[] key : keys) key[0] = -key[0];
        boolean sameOrder = keys.equals(new ArrayList<>(map.keySet()));
        try { for (int[] key : map.keySet()) map.remove(key); }
        catch (ConcurrentModificationException e) { map.put(keys.get(0), 0); }
        return List.of(sameOrder, map.size(), map.values().stream().distinct().count() < 7);"""
    assert java.value(body, MEMBERS) == [True, 7, True]


@pytest.mark.parametrize(
    "truth",
    [
        "List.of(a).hashCode() == 31 + a.hashCode()",
        "new ArrayList<>(List.of(a, E.A)).hashCode() == Objects.hash(a, E.A)",
        "Set.of(a).hashCode() == System.identityHashCode(a)",
        "Map.of(a, 1).hashCode() == (a.hashCode() ^ 1)",
        "Optional.of(a).hashCode() == a.hashCode()",
    ],
)
def test_a_container_sees_the_same_hash_as_the_code(java, truth):
    assert java.value(f"int[] a = {{1}}; return {truth};", MEMBERS) is True


def test_other_keys_keep_the_jdks_order(java):
    assert java.value("return new HashSet<>(List.of(17, 3, 2, 16));") == [16, 17, 2, 3]


def test_a_safety_time_out_does_not_fire(java):
    members = "static double square(double x) { return x * x; }"
    body = """long end = System.currentTimeMillis() + 50;
        for (int i = 0; i < 1_000_000; i++) {
            if (System.currentTimeMillis() > end) return "fired";
            square(square(i)); }
        return "ended";"""
    assert java.value(body, members, budget=5_000_000) == "ended"


@pytest.mark.parametrize("work", ["", "for (int i = 0; i < 500; i++) {}"])
def test_waiting_for_the_clock_ends(java, work):
    body = f"""for (int round = 0; round < 20; round++) {{
            long end = System.nanoTime() + 2_000_000_000L;
            while (System.nanoTime() < end) {{ {work} }} }}
        return 1;"""
    assert java.value(body) == 1


def test_a_measured_time_is_not_zero(java):
    assert java.value("long t = System.currentTimeMillis(); return new Date().getTime() - t;") == 1


def test_all_clocks_agree(java):
    body = """return LongStream.of(System.currentTimeMillis(), java.time.Clock.systemUTC().millis(),
        Calendar.getInstance().getTimeInMillis(), new GregorianCalendar().getTimeInMillis(),
        java.time.ZonedDateTime.now().toInstant().toEpochMilli()).toArray();"""
    first, *others = java.value(body)
    assert [each - first for each in others] == [1, 2, 3, 4]
