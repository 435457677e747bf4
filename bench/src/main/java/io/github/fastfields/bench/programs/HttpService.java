package io.github.fastfields.bench.programs;

import static io.netty.handler.codec.http.HttpVersion.HTTP_1_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.bootstrap.Bootstrap;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.buffer.ByteBufUtil;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.nio.NioEventLoopGroup;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.channel.socket.nio.NioSocketChannel;
import io.netty.handler.codec.http.DefaultFullHttpRequest;
import io.netty.handler.codec.http.DefaultFullHttpResponse;
import io.netty.handler.codec.http.FullHttpRequest;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpClientCodec;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpObjectAggregator;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpServerCodec;
import io.netty.handler.codec.http.HttpUtil;
import java.net.InetAddress;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/** A Netty HTTP server and its client, on loopback and one event loop, with pooled buffers. */
public final class HttpService {
  public static final int REQUESTS = 1_000_000;

  /** Enough that system calls do not hide Netty's own work. */
  private static final int PIPELINED = 16;

  private static final int LARGEST_MESSAGE = 4096;
  private static final String BODY = "{\"sku\":\"A-101\",\"cents\":1999,\"stock\":40}";

  private HttpService() {}

  public static void main(String[] arguments) throws InterruptedException {
    EventLoopGroup loop = new NioEventLoopGroup(1);
    try {
      Channel server =
          new ServerBootstrap()
              .group(loop)
              .channel(NioServerSocketChannel.class)
              .childHandler(pipeline(HttpServerCodec::new, Responder::new))
              .bind(InetAddress.getLoopbackAddress(), 0)
              .sync()
              .channel();
      Requester client = new Requester();
      new Bootstrap()
          .group(loop)
          .channel(NioSocketChannel.class)
          .handler(pipeline(HttpClientCodec::new, () -> client))
          .connect(server.localAddress())
          .sync();
      client.done.join();
    } finally {
      loop.shutdownGracefully(0, 1, TimeUnit.SECONDS).sync();
    }
  }

  private static ChannelHandler pipeline(
      Supplier<ChannelHandler> codec, Supplier<ChannelHandler> handler) {
    return new ChannelInitializer<>() {
      @Override
      protected void initChannel(Channel channel) {
        channel
            .pipeline()
            .addLast(codec.get(), new HttpObjectAggregator(LARGEST_MESSAGE), handler.get());
      }
    };
  }

  @SuppressWarnings("FutureReturnValueIgnored") // A failed write closes the channel.
  private static final class Responder extends SimpleChannelInboundHandler<FullHttpRequest> {
    @Override
    protected void channelRead0(ChannelHandlerContext context, FullHttpRequest request) {
      FullHttpResponse response =
          new DefaultFullHttpResponse(
              HTTP_1_1, HttpResponseStatus.OK, ByteBufUtil.writeUtf8(context.alloc(), BODY));
      HttpUtil.setContentLength(response, BODY.length());
      context.write(response);
    }

    @Override
    public void channelReadComplete(ChannelHandlerContext context) {
      context.flush();
    }
  }

  @SuppressWarnings("FutureReturnValueIgnored")
  private static final class Requester extends SimpleChannelInboundHandler<FullHttpResponse> {
    final CompletableFuture<Integer> done = new CompletableFuture<>();
    private int answered;

    @Override
    public void channelActive(ChannelHandlerContext context) {
      sendBatch(context);
    }

    @Override
    protected void channelRead0(ChannelHandlerContext context, FullHttpResponse response) {
      if (!response.content().toString(UTF_8).equals(BODY)) {
        throw new IllegalStateException("wrong answer: " + response);
      } else if (++answered == REQUESTS) {
        done.complete(answered);
      } else if (answered % PIPELINED == 0) {
        sendBatch(context);
      }
    }

    private static void sendBatch(ChannelHandlerContext context) {
      for (int i = 0; i < PIPELINED; i++) {
        FullHttpRequest request =
            new DefaultFullHttpRequest(HTTP_1_1, HttpMethod.GET, "/sku/A-101");
        request.headers().set("host", "localhost").set("accept", "application/json");
        context.write(request);
      }
      context.flush();
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable failure) {
      done.completeExceptionally(failure);
    }

    @Override
    public void channelInactive(ChannelHandlerContext context) {
      done.completeExceptionally(new IllegalStateException("closed after " + answered));
    }
  }
}
