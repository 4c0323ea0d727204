package kmeanskit;

import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.MalformedURLException;
import java.net.Proxy;
import java.net.URL;
import java.net.URLConnection;
import java.net.URLStreamHandler;

/** The handler of every URL that student code holds. The JDK's own look up hosts even to compare two URLs. */
public final class Links extends URLStreamHandler {
    private static final Links HANDLER = new Links();

    private Links() {}

    @SuppressWarnings("deprecation")
    public static Object inert(Object link) throws MalformedURLException {
        if (!(link instanceof URL url)) return link;
        return new URL(url.getProtocol(), url.getHost(), url.getPort(), url.getFile(), HANDLER);
    }

    @SuppressWarnings("deprecation")
    static URL toFile(String name) throws MalformedURLException {
        return new URL("file", "", -1, name.startsWith("/") ? name : "/" + name, HANDLER);
    }

    @Override
    protected InetAddress getHostAddress(URL url) {
        return null;
    }

    @Override
    protected URLConnection openConnection(URL url, Proxy proxy) {
        return openConnection(url);
    }

    @Override
    protected URLConnection openConnection(URL url) {
        if (url.getProtocol().equals("file")) Gate.file("URL.openStream");
        else Gate.forbidden("URL.openConnection");
        return new URLConnection(url) {
            @Override
            public void connect() {}

            @Override
            public InputStream getInputStream() throws IOException {
                return Disk.open(url.getPath().replace("%20", " "));
            }
        };
    }
}
