package kmeanskit;

import java.awt.image.BufferedImage;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;

/** What the kit's own adapters need beyond Glue. It is apart, so that a teacher's names stay free. */
public abstract class Guesses extends Glue {
    /** A null result stays null, for the task to judge. */
    public static Object part(Object result, String field) {
        return result == null ? null : get(result, field);
    }

    /** For code that wants each point's true class, to print beside its cluster. */
    public static String[] names(double[][] points) {
        String[] names = new String[points.length];
        for (int i = 0; i < names.length; i++) names[i] = i % 2 == 0 ? "A" : "B";
        return names;
    }

    public static double[][] copied(double[][] points) {
        double[][] copy = new double[points.length][];
        for (int i = 0; i < copy.length; i++) copy[i] = points[i].clone();
        return copy;
    }

    public static double[] column(double[][] points, int axis) {
        double[] column = new double[points.length];
        for (int i = 0; i < column.length; i++) column[i] = points[i][axis];
        return column;
    }

    /** Takes a square number of colours. */
    public static Object picture(double[][] points) {
        int side = (int) Math.sqrt(points.length);
        BufferedImage picture = new BufferedImage(side, side, BufferedImage.TYPE_INT_RGB);
        picture.setRGB(0, 0, side, side, packed(points), 0, side);
        return picture;
    }

    /** One opaque colour for each point, as `getRGB` gives it. */
    public static int[] packed(double[][] points) {
        int[] pixels = new int[points.length];
        for (int i = 0; i < pixels.length; i++) {
            pixels[i] = 255;
            for (double channel : points[i]) {
                if (channel != ((int) channel & 255)) throw new Mismatch(channel + " is no part of a colour");
                pixels[i] = pixels[i] << 8 | (int) channel;
            }
        }
        return pixels;
    }

    /** The colours that are left in a repainted picture are the centres. */
    public static List<Object> palette(Object pixels) {
        return pixels == null ? null : new ArrayList<>(new LinkedHashSet<>(colours(pixels)));
    }

    /** Each pixel's place in the palette. */
    public static List<Integer> shades(Object pixels) {
        if (pixels == null) return null;
        Map<Object, Integer> places = new HashMap<>();
        List<Integer> labels = new ArrayList<>();
        for (Object colour : colours(pixels)) {
            places.putIfAbsent(colour, places.size());
            labels.add(places.get(colour));
        }
        return labels;
    }

    private static List<Object> colours(Object pixels) {
        List<Object> colours = new ArrayList<>();
        if (pixels instanceof int[] packed) {
            for (int rgb : packed) colours.add(List.of(rgb >> 16 & 255, rgb >> 8 & 255, rgb & 255));
        } else {
            for (double[] row : rows(pixels)) colours.add(list(row));
        }
        return colours;
    }
}
