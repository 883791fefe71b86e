import com.jcraft.jsch.ChannelExec;
import com.jcraft.jsch.JSch;
import com.jcraft.jsch.JSchException;
import com.jcraft.jsch.Session;

/** Runs a command in a terminal through JSch, joined to this process's input and output. */
public final class JschClient {
    private JschClient() {}

    public static void main(String[] arguments) throws JSchException, InterruptedException {
        Session session = new JSch().getSession("guest", "127.0.0.1", Integer.parseInt(arguments[0]));
        session.setConfig("StrictHostKeyChecking", "no");
        session.connect();
        ChannelExec channel = (ChannelExec) session.openChannel("exec");
        channel.setPty(true);
        channel.setPtyType("xterm-256color", 80, 24, 0, 0);
        channel.setCommand(arguments[1]);
        channel.setInputStream(System.in);
        channel.setOutputStream(System.out);
        channel.connect();
        while (!channel.isClosed()) {
            Thread.sleep(20);
        }
        System.exit(channel.getExitStatus());
    }
}
