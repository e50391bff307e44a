# The full image has the compiler that better-sqlite3 needs where it finds no prebuilt binary.
FROM node:24-trixie AS build
WORKDIR /source
COPY . .
RUN npm ci && npm pack
RUN npm install --global --prefix /opt/debrief --allow-scripts=better-sqlite3 ./debrief-reports-*.tgz

FROM node:24-trixie-slim
COPY --from=build /opt/debrief /opt/debrief
ENV PATH=/opt/debrief/bin:$PATH DEBRIEF_HOST=0.0.0.0 DEBRIEF_DATA_DIR=/data PORT=3000
RUN install -d -o node -g node -m 700 /data
USER node
VOLUME /data
EXPOSE 3000
HEALTHCHECK --start-period=30s CMD node -e "fetch('http://127.0.0.1:' + process.env.PORT + '/api/health').then((answer) => process.exit(answer.ok ? 0 : 1))"
CMD ["debrief", "serve"]
