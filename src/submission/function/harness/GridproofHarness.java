import java.io.BufferedReader;
import java.io.File;
import java.io.InputStreamReader;
import java.io.PrintWriter;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Calls a Java solution. For a fresh call, its classes are loaded again, and with them its static fields. */
public final class GridproofHarness {
    private final String json;
    private int place;

    private GridproofHarness(String json) {
        this.json = json;
    }

    public static void main(String[] arguments) throws Throwable {
        String name = arguments[0];
        String types = arguments[1];
        int arity = types.split(",").length;
        BufferedReader input = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        List<String> lines = input.lines().collect(Collectors.toList());
        URL[] classes = {new File(System.getProperty("java.class.path")).toURI().toURL()};
        ClassLoader platform = ClassLoader.getSystemClassLoader().getParent();
        ClassLoader own = GridproofHarness.class.getClassLoader();
        try (PrintWriter results = new PrintWriter(arguments[3], "UTF-8")) {
            for (int first = 0; first < lines.size(); first += arity) {
                boolean isApart = first > 0 && arguments[2].equals("fresh");
                ClassLoader loader = isApart ? new URLClassLoader(classes, platform) : own;
                Object result = call(find(loader, name, types), lines.subList(first, first + arity));
                results.println(encode(result));
                results.flush();
            }
        }
        System.out.flush();
    }

    /** The method with the site's own types, or else one that takes as many arguments, perhaps as lists. */
    private static Method find(ClassLoader loader, String name, String types) {
        Method found = null;
        try {
            for (Method method : loader.loadClass("Solution").getDeclaredMethods()) {
                if (method.getName().equals(name) && method.getParameterCount() == types.split(",").length) {
                    Object[] declared = Arrays.stream(method.getParameterTypes()).map(Class::getSimpleName).toArray();
                    if (found == null || Arrays.equals(declared, types.split(","))) {
                        found = method;
                    }
                }
            }
        } catch (ClassNotFoundException missing) {
            found = null;
        }
        if (found == null) {
            System.err.println("there is no `class Solution` with a method `" + name + "(" + types + ")`");
            System.exit(1);
        }
        return found;
    }

    private static Object call(Method method, List<String> lines) throws Throwable {
        Object[] values = new Object[lines.size()];
        for (int index = 0; index < values.length; index++) {
            values[index] = new GridproofHarness(lines.get(index)).read(method.getGenericParameterTypes()[index]);
        }
        Constructor<?> constructor = method.getDeclaringClass().getDeclaredConstructor();
        constructor.setAccessible(true);
        method.setAccessible(true);
        try {
            return method.invoke(constructor.newInstance(), values);
        } catch (InvocationTargetException thrown) {
            throw thrown.getCause();
        }
    }

    private static String encode(Object result) {
        Object array = result instanceof Collection ? ((Collection<?>) result).toArray() : result;
        if (array != null && array.getClass().isArray()) {
            return IntStream.range(0, Array.getLength(array))
                    .mapToObj(index -> encode(Array.get(array, index)))
                    .collect(Collectors.joining(",", "[", "]"));
        }
        return result instanceof String ? quote((String) result) : String.valueOf(result);
    }

    private static String quote(String text) {
        return '"' + text.replace("\\", "\\\\").replace("\"", "\\\"").replace("\n", "\\n") + '"';
    }

    private Object read(Type type) {
        if (type instanceof ParameterizedType) {
            return readList(((ParameterizedType) type).getActualTypeArguments()[0]);
        }
        Class<?> member = ((Class<?>) type).getComponentType();
        if (member != null) {
            List<Object> members = readList(member);
            Object array = Array.newInstance(member, members.size());
            for (int index = 0; index < members.size(); index++) {
                Array.set(array, index, members.get(index));
            }
            return array;
        }
        if (type == String.class) {
            return readText();
        }
        if (type == char.class || type == Character.class) {
            return readText().charAt(0);
        }
        int start = place;
        while (place < json.length() && json.charAt(place) != ',' && json.charAt(place) != ']') {
            place++;
        }
        String digits = json.substring(start, place).trim();
        return type == long.class || type == Long.class ? (Object) Long.valueOf(digits) : Integer.valueOf(digits);
    }

    private List<Object> readList(Type member) {
        List<Object> members = new ArrayList<>();
        place = json.indexOf('[', place);
        if (json.charAt(place + 1) == ']') {
            place++;
        }
        while (json.charAt(place++) != ']') {
            members.add(read(member));
        }
        return members;
    }

    private String readText() {
        StringBuilder text = new StringBuilder();
        for (place = json.indexOf('"', place) + 1; json.charAt(place) != '"'; place++) {
            text.append(json.charAt(json.charAt(place) == '\\' ? ++place : place));
        }
        place++;
        return text.toString();
    }
}
